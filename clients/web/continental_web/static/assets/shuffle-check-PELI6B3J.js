import{b as o}from"./chunk-Q4IAGKIK.js";import"./chunk-ZNTJBOJS.js";export{o as ShuffleCheck};
