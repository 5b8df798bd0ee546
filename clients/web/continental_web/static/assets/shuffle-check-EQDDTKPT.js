import{b as o}from"./chunk-2ZS4W4SB.js";import"./chunk-K6IXEHDD.js";export{o as ShuffleCheck};
