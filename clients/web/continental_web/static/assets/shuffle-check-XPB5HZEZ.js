import{b as o}from"./chunk-KT4JZMDA.js";import"./chunk-LCO3WNK3.js";export{o as ShuffleCheck};
