import{c as o}from"./chunk-PWXIRR7C.js";import"./chunk-WIZ6KJX6.js";import"./chunk-OOFN4KFS.js";export{o as ReplayScreen};
