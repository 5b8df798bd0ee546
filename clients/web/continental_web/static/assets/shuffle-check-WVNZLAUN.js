import{a as o}from"./chunk-RWSJVKXY.js";import"./chunk-7V657WI5.js";export{o as ShuffleCheck};
