import{b as o}from"./chunk-Q6E63BGX.js";import"./chunk-A23TZVYF.js";export{o as ShuffleCheck};
