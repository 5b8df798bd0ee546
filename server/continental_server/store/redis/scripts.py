"""Lua scripts, which are kept in a file beside the Python module that runs them."""

import hashlib
import json
import re
from pathlib import Path

_STORE = Path(__file__).parents[1]
_DEFINITION = re.compile(r"^function scripts\.(\w+)\(\)\n(.*?)^end$", re.MULTILINE | re.DOTALL)


class Script:
    """A Lua script, which is sent in full once on each link. It must be given at least one key.

    One that `publishes` to other nodes cannot reach them while a Cluster moves its slot.
    """

    def __init__(self, source: str, publishes: bool = False) -> None:
        self.publishes = publishes
        self.source = source.encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest().encode()


def load_scripts(module_file: str | Path, **constants: int | str) -> dict[str, Script]:
    """One script for each `function scripts.NAME()` in the `.lua` file that is named like the module.

    It has the rest of the file, but not the other scripts, which Redis would define anew for each call.
    """
    source = read_lua(Path(module_file).with_suffix(".lua"), **constants)
    shared = _DEFINITION.sub("", source)
    return {name: Script(shared + body) for name, body in _DEFINITION.findall(source)}


def read_lua(path: Path, **constants: int | str) -> str:
    """Redis has no modules, so `require('league/generations')` is replaced by that file of `store`.

    `constants.NAME` is replaced by the value given here.
    """

    def required(use: re.Match[str]) -> str:
        return f"(function() {read_lua(_STORE / f'{use[1]}.lua', **constants)} end)()"

    source = re.sub(r"\brequire\('([\w/]+)'\)", required, path.read_text("utf-8"))
    return re.sub(r"\bconstants\.(\w+)", lambda use: json.dumps(constants[use[1]]), source)
