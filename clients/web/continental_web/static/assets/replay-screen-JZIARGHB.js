import{c as o,d as r}from"./chunk-CSORBZ6M.js";import"./chunk-MOG2Z6BV.js";import"./chunk-63QWD3XR.js";export{r as CoachScreen,o as ReplayScreen};
