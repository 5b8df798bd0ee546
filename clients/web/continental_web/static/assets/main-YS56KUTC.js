import"./chunk-LCO3WNK3.js";
