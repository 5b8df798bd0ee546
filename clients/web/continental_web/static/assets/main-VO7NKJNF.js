import"./chunk-CGRZSPIP.js";
