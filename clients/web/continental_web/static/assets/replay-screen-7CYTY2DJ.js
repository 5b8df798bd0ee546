import{c as o,d as r}from"./chunk-JQJ2YZNO.js";import"./chunk-OIN3MV6W.js";import"./chunk-5BMQ4W3I.js";export{r as CoachScreen,o as ReplayScreen};
