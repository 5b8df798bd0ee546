import{c as o,d as r}from"./chunk-I2NN6OWK.js";import"./chunk-OA26YO4C.js";import"./chunk-PECY62PC.js";export{r as CoachScreen,o as ReplayScreen};
