// How esbuild reads the page's source, for the build and for tests of single modules.

import { fileURLToPath } from "node:url";

/** The absolute path of a file, from this folder. */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const BUNDLING = {
  absWorkingDir: here("."),
  alias: { "continental-client": here("../js/src/index.js") },
  bundle: true,
  format: "esm",
  // The oldest browsers that work. src/boot.js turns older ones away, and docs/play/playing.md names them.
  target: ["chrome112", "firefox121", "safari16.4"],
  charset: "utf8",
  logLevel: "warning",
};
