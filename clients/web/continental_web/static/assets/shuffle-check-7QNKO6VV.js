import{a as o}from"./chunk-2NMJQL5X.js";import"./chunk-6RRIGZGV.js";export{o as ShuffleCheck};
