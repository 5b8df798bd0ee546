import"./chunk-6RRIGZGV.js";
