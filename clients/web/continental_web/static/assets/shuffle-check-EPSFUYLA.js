import{a as o}from"./chunk-IK4RWCVZ.js";import"./chunk-6ZCKQEYN.js";export{o as ShuffleCheck};
