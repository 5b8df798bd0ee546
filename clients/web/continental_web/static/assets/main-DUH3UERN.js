import"./chunk-J7PWGFST.js";
