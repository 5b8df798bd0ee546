import"./chunk-A23TZVYF.js";
