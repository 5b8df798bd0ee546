import{c as o}from"./chunk-4AM3JNHX.js";import"./chunk-RWSJVKXY.js";import"./chunk-7V657WI5.js";export{o as ReplayScreen};
