import{c as o,d as r}from"./chunk-E3VHXFXY.js";import"./chunk-DE3FROOK.js";import"./chunk-NHTQ3ZQ2.js";export{r as CoachScreen,o as ReplayScreen};
