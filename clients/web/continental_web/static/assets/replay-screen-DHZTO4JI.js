import{c as o}from"./chunk-OHBGCZ2M.js";import"./chunk-7FIR5Y5J.js";import"./chunk-XWPVY5DJ.js";export{o as ReplayScreen};
