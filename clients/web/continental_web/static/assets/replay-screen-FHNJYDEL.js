import{c as o}from"./chunk-KVHDH5VA.js";import"./chunk-2NMJQL5X.js";import"./chunk-6RRIGZGV.js";export{o as ReplayScreen};
