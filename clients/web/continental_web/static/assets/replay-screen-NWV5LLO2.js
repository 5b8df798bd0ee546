import{c as o,d as r}from"./chunk-W4CHGDAV.js";import"./chunk-2ZS4W4SB.js";import"./chunk-K6IXEHDD.js";export{r as CoachScreen,o as ReplayScreen};
