import"./chunk-6JKKRIC7.js";
