import{c as o}from"./chunk-K7GUI6NF.js";import"./chunk-JPVPZSLZ.js";import"./chunk-26V4HA2G.js";export{o as ReplayScreen};
