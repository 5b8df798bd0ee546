import"./chunk-ZNTJBOJS.js";
