import{b as o}from"./chunk-OIN3MV6W.js";import"./chunk-5BMQ4W3I.js";export{o as ShuffleCheck};
