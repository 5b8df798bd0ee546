import{c as o,d as r}from"./chunk-NQBIOYGK.js";import"./chunk-BHNOQL2U.js";import"./chunk-Q2JDNKNU.js";export{r as CoachScreen,o as ReplayScreen};
