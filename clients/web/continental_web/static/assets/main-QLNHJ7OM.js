import"./chunk-GSNE6HRU.js";
