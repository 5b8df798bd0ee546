import"./chunk-VITD7S2R.js";
