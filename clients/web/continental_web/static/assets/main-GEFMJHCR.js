import"./chunk-QF3NYHOI.js";
