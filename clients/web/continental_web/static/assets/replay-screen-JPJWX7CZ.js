import{c as o,d as r}from"./chunk-IMPZCUIJ.js";import"./chunk-KSGWDHGE.js";import"./chunk-VITD7S2R.js";export{r as CoachScreen,o as ReplayScreen};
