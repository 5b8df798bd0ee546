import{a as o}from"./chunk-SIC2YJKW.js";import"./chunk-BYQQ3K5P.js";export{o as ShuffleCheck};
