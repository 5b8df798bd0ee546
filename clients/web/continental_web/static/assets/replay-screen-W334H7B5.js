import{c as o}from"./chunk-FKCHBCZX.js";import"./chunk-R4UXGH6D.js";import"./chunk-YAVKLK6U.js";export{o as ReplayScreen};
