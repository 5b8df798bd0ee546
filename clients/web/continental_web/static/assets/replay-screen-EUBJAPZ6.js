import{c as o,d as r}from"./chunk-U5GYERKC.js";import"./chunk-D6WTS3XO.js";import"./chunk-ZM7ER5FW.js";export{r as CoachScreen,o as ReplayScreen};
