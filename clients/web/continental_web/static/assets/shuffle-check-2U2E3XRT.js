import{a as o}from"./chunk-JPVPZSLZ.js";import"./chunk-26V4HA2G.js";export{o as ShuffleCheck};
