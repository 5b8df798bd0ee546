import{c as o,d as r}from"./chunk-G5O6NQF6.js";import"./chunk-KT4JZMDA.js";import"./chunk-LCO3WNK3.js";export{r as CoachScreen,o as ReplayScreen};
