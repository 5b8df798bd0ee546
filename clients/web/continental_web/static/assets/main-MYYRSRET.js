import"./chunk-OOFN4KFS.js";
