import{c as o,d as r}from"./chunk-OFEZCAR6.js";import"./chunk-Q4IAGKIK.js";import"./chunk-ZNTJBOJS.js";export{r as CoachScreen,o as ReplayScreen};
