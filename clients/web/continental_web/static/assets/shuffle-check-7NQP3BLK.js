import{a as o}from"./chunk-Z2HCMT4S.js";import"./chunk-6JKKRIC7.js";export{o as ShuffleCheck};
