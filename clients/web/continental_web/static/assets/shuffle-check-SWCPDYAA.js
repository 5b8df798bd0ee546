import{b as o}from"./chunk-OA26YO4C.js";import"./chunk-PECY62PC.js";export{o as ShuffleCheck};
