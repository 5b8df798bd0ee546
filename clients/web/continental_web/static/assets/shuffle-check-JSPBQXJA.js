import{b as o}from"./chunk-NANX5RIX.js";import"./chunk-N3TQSEPU.js";export{o as ShuffleCheck};
