import{a as o}from"./chunk-2HHLRHVK.js";import"./chunk-B25KC5Q5.js";export{o as ShuffleCheck};
