import{c as o}from"./chunk-4X22FWIG.js";import"./chunk-4JRQ3HNP.js";import"./chunk-LXJTB2WU.js";export{o as ReplayScreen};
