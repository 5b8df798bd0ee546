import"./chunk-YAVKLK6U.js";
