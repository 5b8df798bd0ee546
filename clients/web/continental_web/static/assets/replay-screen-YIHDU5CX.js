import{c as o,d as r}from"./chunk-55X36LWX.js";import"./chunk-H3RWOPK3.js";import"./chunk-6AE4M6OW.js";export{r as CoachScreen,o as ReplayScreen};
