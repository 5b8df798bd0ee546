import"./chunk-5BMQ4W3I.js";
