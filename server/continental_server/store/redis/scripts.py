"""Lua scripts, which are kept in a file beside the Python module that runs them."""

import hashlib
import json
import re
from pathlib import Path

_STORE = Path(__file__).parents[1]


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

    Redis has no modules, so a file's `require('league/matches')` is replaced by that file of `store`.
    Its `constants.NAME` is replaced by the value given here.
    """
    path = Path(module_file).with_suffix(".lua")
    module = _with_constants(_as_expression(path), constants)
    names = re.findall(r"^function scripts\.(\w+)\(\)", path.read_text("utf-8"), re.MULTILINE)
    return {name: Script(f"return {module}.{name}()") for name in names}


def load_script(path: Path, **constants: int | str) -> Script:
    """A file that is one script, and requires no other."""
    return Script(source := _with_constants(path.read_text("utf-8"), constants), publishes="SPUBLISH" in source)


def _with_constants(source: str, constants: dict[str, int | str]) -> str:
    return re.sub(r"\bconstants\.(\w+)", lambda use: json.dumps(constants[use[1]]), source)


def _as_expression(path: Path) -> str:
    source = path.read_text("utf-8")
    source = re.sub(r"\brequire\('([\w/]+)'\)", lambda use: _as_expression(_STORE / f"{use[1]}.lua"), source)
    return f"(function() {source} end)()"
