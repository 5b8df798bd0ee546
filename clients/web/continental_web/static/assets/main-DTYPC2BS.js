import"./chunk-6ZCKQEYN.js";
