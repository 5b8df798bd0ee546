import{b as o}from"./chunk-MOG2Z6BV.js";import"./chunk-63QWD3XR.js";export{o as ShuffleCheck};
