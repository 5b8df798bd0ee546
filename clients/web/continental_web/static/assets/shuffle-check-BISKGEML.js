import{a as o}from"./chunk-KIMH6HLO.js";import"./chunk-J7PWGFST.js";export{o as ShuffleCheck};
