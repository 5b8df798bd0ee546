import"./chunk-G2T74EWJ.js";
