"""Runs the page's modules in Node, which costs far less than a browser."""

import json
import shutil

import continental_web
from tests.js.node import run

# As much of a browser as the texts need.
BROWSER = """
Object.assign(globalThis, {document: {documentElement: {}}, location: {href: "http://table.test/"}});
globalThis.dispatchEvent = () => {};
Object.defineProperty(globalThis, "navigator", {value: {languages: ["en"]}});
"""


class Modules:
    def __init__(self, folder):
        """Lays the files out as a server gives them."""
        self.folder = folder
        shutil.copytree(continental_web.PAGE, folder, dirs_exist_ok=True)
        shutil.copytree(continental_web.SDK, folder / "sdk", dirs_exist_ok=True)
        (folder / "package.json").write_text('{"type": "module"}')

    def run(self, module, function, argument=None):
        """Gives `function(module, argument)`."""
        script = f"""{BROWSER}
            const given = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
            console.log(JSON.stringify(await ({function})(await import("./{module}"), given)));"""
        output = run("node", "--input-type=module", "--eval", script, text=json.dumps(argument), cwd=self.folder)
        return json.loads(output)
