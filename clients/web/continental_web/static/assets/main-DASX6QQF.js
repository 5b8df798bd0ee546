import"./chunk-N3TQSEPU.js";
