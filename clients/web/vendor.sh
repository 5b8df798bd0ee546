#!/bin/sh
# Copies the libraries and fonts that package.json pins into static/vendor. Run it after changing a version.
set -eu
cd "$(dirname "$0")"
from=../../node_modules
to=${1:-continental_web/static/vendor}
mkdir -p "$to/preact" "$to/htm" "$to/noble-hashes" "$to/inter" "$to/fraunces"

# A browser cannot resolve a bare "preact" without an import map, which the content security policy forbids.
edit='/^\/\/# sourceMappingURL/d; s|from"preact"|from"./preact.js"|'
sed "$edit" $from/preact/dist/preact.mjs >"$to/preact/preact.js"
sed "$edit" $from/preact/hooks/dist/hooks.mjs >"$to/preact/hooks.js"
cp $from/preact/LICENSE "$to/preact/"
cp $from/htm/dist/htm.module.js "$to/htm/htm.js"
cp $from/htm/LICENSE "$to/htm/"
for name in sha2.js hmac.js utils.js _md.js _u64.js LICENSE; do
    sed "$edit" $from/@noble/hashes/$name >"$to/noble-hashes/$name"
done
cp $from/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2 "$to/inter/inter.woff2"
cp $from/@fontsource-variable/inter/LICENSE "$to/inter/"
cp $from/@fontsource/fraunces/files/fraunces-latin-600-normal.woff2 "$to/fraunces/fraunces.woff2"
cp $from/@fontsource/fraunces/LICENSE "$to/fraunces/"

# These let tsc take the types from node_modules.
echo 'export * from "preact";' >"$to/preact/preact.d.ts"
echo 'export * from "preact/hooks";' >"$to/preact/hooks.d.ts"
echo 'export { default } from "htm";' >"$to/htm/htm.d.ts"
for name in sha2 hmac utils; do
    echo "export * from \"@noble/hashes/$name.js\";" >"$to/noble-hashes/$name.d.ts"
done
