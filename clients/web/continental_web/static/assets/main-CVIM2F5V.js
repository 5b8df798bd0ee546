import"./chunk-VYGACGWB.js";
