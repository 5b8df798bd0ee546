import"./chunk-NFYXYX5D.js";
