"""Turns a SPEC into a bot: a built-in name, `file.py:Name`, `module:Name` or `exec:COMMAND`."""

import importlib
import importlib.util
import inspect
import random
import shlex
import shutil
import sys
import traceback
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from continental_bots import house
from continental_bots.bot import Bot, Policy
from continental_bots.child import ChildDriver
from continental_bots.drivers import Driver, PythonDriver
from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.frames import Prompt


def random_move(view: BotView, prompt: Prompt) -> Move:
    return random.choice(prompt.moves)


BUILT_IN: dict[str, Policy] = {
    "easy": house.easy,
    "normal": house.normal,
    "strong": house.strong,
    "random": random_move,
}
FORMS = f"{', '.join(BUILT_IN)}, file.py:Name, module:Name or exec:COMMAND"


class BadSpec(ValueError):
    """The SPEC names no bot. The message is one line."""


@dataclass(frozen=True)
class Spec:
    """A loaded bot: Python code, or a command. `name` is a short one, fit for a table."""

    name: str
    bot: Policy | type[Bot] | None = None
    command: tuple[str, ...] = ()

    def driver(self, timeout: float | None = None) -> Driver:
        """A new driver for one seat; close it after use. `timeout` limits a child's seconds for a move."""
        return PythonDriver(self.bot) if self.bot else ChildDriver(self.command, timeout)


def load(text: str) -> Spec:
    """Imports the bot's code, or finds its program. Raises `BadSpec`."""
    text = text.strip()
    if (name := text.lower()) in BUILT_IN:
        return Spec(name, BUILT_IN[name])
    if name.startswith("exec:"):
        return _load_command(text[len("exec:") :])
    source, colon, name = text.rpartition(":")
    if text.endswith(".py"):
        raise BadSpec(f"{text} needs the name of a function or class in it, as in {text}:MyBot")
    if not (colon and source and name):
        nearest = get_close_matches(text.lower()[:40], list(BUILT_IN), n=1)
        raise BadSpec(f"unknown bot {text!r:.60}; " + (f"did you mean {nearest[0]}?" if nearest else f"use {FORMS}"))
    return Spec(name, _find_bot(_import(source), source, name))


def _load_command(line: str) -> Spec:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise BadSpec(f"cannot read the command in exec:{line}: {error}") from None
    if not words:
        raise BadSpec('exec: needs a command, as in "exec:node bot.js"')
    words = [str(Path.home() / word[2:]) if word.startswith("~/") else word for word in words]
    # Many systems have no `python` outside an activated virtual environment.
    program = shutil.which(words[0]) or (sys.executable if words[0] == "python" else None)
    if not program:
        raise BadSpec(f"exec: {words[0]!r} is neither a program on PATH nor the path of an executable file")
    script = next((word for word in words[1:] if Path(word).suffix), words[0])
    return Spec(Path(script).stem, command=(program, *words[1:]))


def _import(source: str) -> ModuleType:
    path = Path(source).expanduser().resolve() if source.endswith(".py") or "/" in source else None
    if path and not (path.is_file() and path.suffix == ".py"):
        raise BadSpec(f"there is no Python file {source}")
    # As under `python`, a bot can import what lies beside it.
    if (folder := str(path.parent if path else Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        return _import_file(path) if path else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
        where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise BadSpec(f"cannot import {source}: {type(error).__name__}: {error}{where}") from error


@cache
def _import_file(path: Path) -> ModuleType:
    # The name must tell old/bot.py from new/bot.py, and random.py from the library's module.
    found = importlib.util.spec_from_file_location(f"bot_{len(sys.modules)}_{path.stem}", path)
    assert found and found.loader
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    found.loader.exec_module(module)
    return module


def _find_bot(module: ModuleType, source: str, name: str) -> Policy | type[Bot]:
    bot: Any = getattr(module, name, None)
    if bot is None:
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        raise BadSpec(f"{source} has no {name}; it defines {', '.join(own) or 'no function or class'}")
    is_class = isinstance(bot, type)
    choose = getattr(bot, "choose", None if is_class else bot)
    if not callable(choose) or inspect.isabstract(bot):
        raise BadSpec(f"{source}:{name} is no bot: write a function (view, prompt), or a class with such a `choose`")
    if inspect.iscoroutinefunction(choose):
        raise BadSpec(f"{source}:{name} is async: write a plain function, which may take its time")
    loaded: Policy | type[Bot] = bot
    return loaded
