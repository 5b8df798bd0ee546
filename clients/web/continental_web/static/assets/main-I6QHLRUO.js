import"./chunk-63QWD3XR.js";
