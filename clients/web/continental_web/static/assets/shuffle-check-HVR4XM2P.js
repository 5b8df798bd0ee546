import{b as o}from"./chunk-NJEXIYYB.js";import"./chunk-KUHOK2MY.js";export{o as ShuffleCheck};
