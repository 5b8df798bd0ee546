import"./chunk-BYQQ3K5P.js";
