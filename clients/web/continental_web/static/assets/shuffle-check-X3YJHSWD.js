import{b as o}from"./chunk-H3RWOPK3.js";import"./chunk-6AE4M6OW.js";export{o as ShuffleCheck};
