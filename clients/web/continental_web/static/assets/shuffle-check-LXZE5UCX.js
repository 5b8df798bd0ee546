import{a as o}from"./chunk-4JRQ3HNP.js";import"./chunk-LXJTB2WU.js";export{o as ShuffleCheck};
