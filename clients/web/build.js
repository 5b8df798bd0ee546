// Builds the page into the Python package. With --check it only fails if the files there are not what it would write.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import { build } from "esbuild";
import { BUNDLING, here } from "./bundling.js";

const OUT = here("continental_web/static");
const LIBRARIES = [
  "preact",
  "@preact/signals",
  "@preact/signals-core",
  "@noble/hashes",
  "@fontsource-variable/inter",
  "@fontsource/fraunces",
];

/**
 * esbuild makes a chunk for each set of entry points that share code, so every lazy module would cut the first download
 * into more requests. With the main module in each of them, all that it needs is shared by all, and is one chunk.
 */
const oneSharedChunk = {
  name: "one-shared-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const found = await bundler.resolve(path, { kind: "import-statement", resolveDir });
      return found.errors.length ? found : { namespace: "lazy", path: relative(here("src"), found.path) };
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./main"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: here("src"),
    }));
  },
};

/** The built files by their paths under OUT. */
const files = new Map();
/** The hashed name of each source file that the page or the manifest names. */
const names = new Map();

async function bundle(options) {
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    outdir: join(OUT, "assets"),
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    loader: { ".woff2": "file", ".png": "copy", ".svg": "copy", ".webmanifest": "copy" },
    minify: true,
    metafile: true,
    write: false,
    ...options,
  });
  for (const { path, contents } of outputFiles) files.set(`assets/${basename(path)}`, Buffer.from(contents));
  for (const [path, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    const sources = Object.keys(inputs);
    if (entryPoint || sources.length === 1) names.set(entryPoint ?? sources[0], basename(path));
    if ("src/main.tsx" in inputs) names.set("src/shared-chunk", basename(path));
  }
}

/** A source file with each {{PATH}} in it replaced by the hashed name of src/PATH. */
const filledIn = (path) =>
  readFileSync(here(path), "utf8").replace(/{{(.+?)}}/g, (_, source) => {
    if (!names.has(`src/${source}`)) throw new Error(`${path} names ${source}, which is not built`);
    return names.get(`src/${source}`);
  });

const manifest = {
  name: "manifest",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.webmanifest$/ }, ({ path }) => ({ contents: filledIn(path), loader: "copy" })),
};

const icons = readdirSync(here("src/public")).filter((name) => [".png", ".svg"].includes(extname(name)));
await bundle({ entryPoints: ["src/main.tsx"], splitting: true, plugins: [oneSharedChunk] });
await bundle({ entryPoints: ["src/styles.css", ...icons.map((name) => `src/public/${name}`)] });
await bundle({ entryPoints: ["src/boot.js"], format: "iife", target: "es2015" });
await bundle({ entryPoints: ["src/public/app.webmanifest"], plugins: [manifest] });
files.set("index.html", Buffer.from(filledIn("src/index.html")));
const licenceOf = (name) => `${name}\n\n${readFileSync(here(`../../node_modules/${name}/LICENSE`), "utf8")}`;
files.set("licenses.txt", Buffer.from(LIBRARIES.map(licenceOf).join("\n\n")));

mkdirSync(join(OUT, "assets"), { recursive: true });
const present = readdirSync(OUT, { recursive: true }).filter((path) => path !== "assets");
const unwanted = present.filter((path) => !files.has(path));
const stale = [...files].filter(
  ([path, body]) => !present.includes(path) || !body.equals(readFileSync(join(OUT, path))),
);
if (!process.argv.includes("--check")) {
  for (const path of unwanted) rmSync(join(OUT, path), { recursive: true, force: true });
  for (const [path, body] of stale) writeFileSync(join(OUT, path), body);
} else if (unwanted.length || stale.length) {
  console.error("The built page is not fresh: run `make web`, and commit clients/web/continental_web/static.");
  process.exit(1);
}
