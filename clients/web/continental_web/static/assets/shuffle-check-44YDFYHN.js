import{b as o}from"./chunk-NF5W5NGX.js";import"./chunk-NFYXYX5D.js";export{o as ShuffleCheck};
