import{a as o}from"./chunk-7FIR5Y5J.js";import"./chunk-XWPVY5DJ.js";export{o as ShuffleCheck};
