import{c as o,d as r}from"./chunk-H2B4KEMM.js";import"./chunk-Q6E63BGX.js";import"./chunk-A23TZVYF.js";export{r as CoachScreen,o as ReplayScreen};
