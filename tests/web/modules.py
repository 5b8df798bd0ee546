"""Runs the page's modules in Node, which costs far less than a browser."""

import json

from tests.js.node import run
from tests.web.visitor import ROOT

AUDIT = "./replay/record ./replay/audit/audit ./replay/audit/digest"
# As much of a browser as the modules need.
BROWSER = """
Object.assign(globalThis, {location: {href: "http://table.test/"}, addEventListener() {}});
globalThis.document = {documentElement: {}, querySelector() {}, getElementById() {}, addEventListener() {}};
Object.defineProperty(globalThis, "navigator", {value: {languages: ["en"]}});
"""
BUNDLE = """
const {build} = await import("esbuild"), {BUNDLING, here} = await import("./clients/web/bundling.js");
const contents = process.argv[1].split(" ").map(name => `export * from "${name}";`).join("");
const {outputFiles} = await build({
    ...BUNDLING, stdin: {contents, resolveDir: here("src")}, write: false, ...JSON.parse(process.argv[2]),
});
process.stdout.write(outputFiles[0].text);
"""


def bundle(modules, **options):
    """One script with the exports of all `modules`: libraries, or paths from clients/web/src that begin with "./"."""
    return run("node", "--input-type=module", "--eval", BUNDLE, modules, json.dumps(options), cwd=ROOT)


class Modules:
    def __init__(self, folder):
        self.folder = folder
        self.bundles = {}

    def run(self, modules, function, argument=None):
        """Gives `function(exports, argument)`, where `exports` are those of `bundle(modules)`."""
        if modules not in self.bundles:
            self.bundles[modules] = self.folder / f"{len(self.bundles)}.mjs"
            self.bundles[modules].write_text(bundle(modules), encoding="utf-8")
        script = f"""{BROWSER}
            const given = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
            console.log(JSON.stringify(await ({function})(await import("{self.bundles[modules].as_uri()}"), given)));"""
        return json.loads(run("node", "--input-type=module", "--eval", script, text=json.dumps(argument)))
