import{c as o,d as r}from"./chunk-3KBWPHLP.js";import"./chunk-JW4XMW5A.js";import"./chunk-VYGACGWB.js";export{r as CoachScreen,o as ReplayScreen};
