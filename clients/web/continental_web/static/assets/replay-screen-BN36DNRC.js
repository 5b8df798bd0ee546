import{c as o,d as r}from"./chunk-VD3EGAXU.js";import"./chunk-RHB6IQGU.js";import"./chunk-BTBQ4CEN.js";export{r as CoachScreen,o as ReplayScreen};
