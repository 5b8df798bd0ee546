import{b as o}from"./chunk-RHB6IQGU.js";import"./chunk-BTBQ4CEN.js";export{o as ShuffleCheck};
