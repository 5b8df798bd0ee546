import{b as o}from"./chunk-JW4XMW5A.js";import"./chunk-VYGACGWB.js";export{o as ShuffleCheck};
