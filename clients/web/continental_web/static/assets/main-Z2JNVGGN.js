import"./chunk-NHTQ3ZQ2.js";
