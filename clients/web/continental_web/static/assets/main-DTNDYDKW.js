import"./chunk-6AE4M6OW.js";
