import{b as o}from"./chunk-BHNOQL2U.js";import"./chunk-Q2JDNKNU.js";export{o as ShuffleCheck};
