import{b as o}from"./chunk-LXJODRJP.js";import"./chunk-QF3NYHOI.js";export{o as ShuffleCheck};
