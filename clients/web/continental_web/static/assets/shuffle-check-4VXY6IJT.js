import{b as o}from"./chunk-DE3FROOK.js";import"./chunk-NHTQ3ZQ2.js";export{o as ShuffleCheck};
