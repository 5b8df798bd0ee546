import{c as o}from"./chunk-CTUVCBSX.js";import"./chunk-H37WWRJ4.js";import"./chunk-G2T74EWJ.js";export{o as ReplayScreen};
