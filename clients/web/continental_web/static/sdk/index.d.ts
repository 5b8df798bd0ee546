// The server gives clients/js/src at this path. This file shows tsc the way there.
export * from "../../../../js/index.js";
