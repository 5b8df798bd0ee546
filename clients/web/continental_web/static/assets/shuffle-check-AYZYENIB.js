import{b as o}from"./chunk-H37WWRJ4.js";import"./chunk-G2T74EWJ.js";export{o as ShuffleCheck};
