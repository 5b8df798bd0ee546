import"./chunk-26V4HA2G.js";
