import{b as o}from"./chunk-KSGWDHGE.js";import"./chunk-VITD7S2R.js";export{o as ShuffleCheck};
