import{b as o}from"./chunk-WIZ6KJX6.js";import"./chunk-OOFN4KFS.js";export{o as ShuffleCheck};
