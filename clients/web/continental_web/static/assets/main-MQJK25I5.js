import"./chunk-K6IXEHDD.js";
