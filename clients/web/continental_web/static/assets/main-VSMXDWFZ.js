import"./chunk-7V657WI5.js";
