import"./chunk-B25KC5Q5.js";
