import"./chunk-LXJTB2WU.js";
