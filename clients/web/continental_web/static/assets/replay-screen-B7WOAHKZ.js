import{c as o,d as r}from"./chunk-HWF42XTV.js";import"./chunk-NF5W5NGX.js";import"./chunk-NFYXYX5D.js";export{r as CoachScreen,o as ReplayScreen};
