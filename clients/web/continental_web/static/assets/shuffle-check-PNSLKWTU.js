import{b as o}from"./chunk-R4UXGH6D.js";import"./chunk-YAVKLK6U.js";export{o as ShuffleCheck};
