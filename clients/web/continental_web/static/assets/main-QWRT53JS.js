import"./chunk-XWPVY5DJ.js";
