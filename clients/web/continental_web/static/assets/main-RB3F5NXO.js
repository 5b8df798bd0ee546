import"./chunk-Q2JDNKNU.js";
