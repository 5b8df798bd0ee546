import"./chunk-PECY62PC.js";
