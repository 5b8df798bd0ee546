import{c as o}from"./chunk-FGXJSQJD.js";import"./chunk-J6QW6XE4.js";import"./chunk-GSNE6HRU.js";export{o as ReplayScreen};
