import"./chunk-ZM7ER5FW.js";
