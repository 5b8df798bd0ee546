import{c as o}from"./chunk-F7BSQVWJ.js";import"./chunk-SIC2YJKW.js";import"./chunk-BYQQ3K5P.js";export{o as ReplayScreen};
