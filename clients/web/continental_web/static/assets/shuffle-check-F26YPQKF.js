import{a as o}from"./chunk-HA6GWWUM.js";import"./chunk-CGRZSPIP.js";export{o as ShuffleCheck};
