import"./chunk-KUHOK2MY.js";
