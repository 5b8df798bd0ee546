import{c as o}from"./chunk-3ZHEPD4V.js";import"./chunk-NJEXIYYB.js";import"./chunk-KUHOK2MY.js";export{o as ReplayScreen};
