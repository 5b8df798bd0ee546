import{b as o}from"./chunk-J6QW6XE4.js";import"./chunk-GSNE6HRU.js";export{o as ShuffleCheck};
