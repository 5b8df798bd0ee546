import"./chunk-BTBQ4CEN.js";
