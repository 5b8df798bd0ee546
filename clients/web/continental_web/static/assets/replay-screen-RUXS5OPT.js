import{c as o,d as r}from"./chunk-W3VY4YZN.js";import"./chunk-LXJODRJP.js";import"./chunk-QF3NYHOI.js";export{r as CoachScreen,o as ReplayScreen};
