import{b as o}from"./chunk-D6WTS3XO.js";import"./chunk-ZM7ER5FW.js";export{o as ShuffleCheck};
