import{c as o,d as r}from"./chunk-BWMC6473.js";import"./chunk-NANX5RIX.js";import"./chunk-N3TQSEPU.js";export{r as CoachScreen,o as ReplayScreen};
