"""Turns a SPEC into a bot: a built-in name, `file.py:Name`, `module:Name` or `exec:COMMAND`."""

import json
import os
import random
import re
import sys
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from pathlib import Path

from continental_bots import house
from continental_bots.bot import BadSpec, Bot, BotFailure, Policy
from continental_bots.drivers import Driver, PythonDriver, files, host, parameters
from continental_bots.drivers.child import ChildDriver, HostDriver
from continental_bots.drivers.interpreter import start_python
from continental_bots.drivers.loading import find_bot
from continental_bots.drivers.processes import Child
from continental_bots.drivers.programs import resolve_command, script_of, split_command
from continental_bots.drivers.sources import Source
from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.frames import Prompt

__all__ = ["BUILT_IN", "FORMS", "BadSpec", "Spec", "load", "parse", "random_move"]


def random_move(view: BotView, prompt: Prompt) -> Move:
    return random.choice(prompt.moves)


BUILT_IN: dict[str, Policy] = {str(level): policy for level, policy in house.LEVELS.items()} | {"random": random_move}
FORMS = f"{', '.join(BUILT_IN)}, file.py:Name, module:Name or exec:COMMAND"

# The name follows the first colon that it can, so a drive letter before it and a path after it are left whole.
_PYTHON_BOT = re.compile(r"(?P<place>.+?):\s*(?P<name>\w+)\s*(?:,(?P<parameters>.*)|\((?P<call>.*)\))?", re.DOTALL)


@dataclass(frozen=True)
class Spec:
    """A bot that has been found: code of this program, an author's `source`, or a `command`.

    `name` is a short one, fit for a table. `folder` is the one from which the SPEC was read.
    """

    name: str
    bot: Policy | type[Bot] | None = None
    command: tuple[str, ...] = ()
    source: Source | None = None
    folder: Path = field(default_factory=Path.cwd)

    def driver(
        self, timeout: float | None = None, *, own_group: bool = True, game_seconds: float | None = None
    ) -> Driver:
        """A new driver for one seat, with a process of its own for an author's code; close it after use.

        See `ChildDriver` for the times, and `Child` for `own_group`. Raises `BadSpec` and `BotFailure`.
        """
        if self.bot:
            return PythonDriver(self.bot)
        if self.source and self.source.place == "__main__":  # the caller's own program, which no other can import
            return PythonDriver(*find_bot(sys.modules["__main__"], self.source))
        try:
            if self.source:
                job = self.job([os.path.abspath(folder) for folder in sys.path])
                return HostDriver(start_python(host.__name__, job, own_group=own_group), timeout, game_seconds)
            environment = {"PYTHONIOENCODING": "utf-8", **os.environ}  # frames are UTF-8, whatever the code page
            return ChildDriver(Child(self.command, own_group, cwd=self.folder, env=environment), timeout, game_seconds)
        except OSError as error:
            raise BotFailure(f"could not be started: {error}") from None

    def job(self, path: list[str]) -> str:
        """What `host` is told of a Python bot."""
        assert self.source
        return json.dumps({"source": asdict(self.source), "path": path}, ensure_ascii=False)

    def code_files(self) -> list[Path]:
        return files.code_files(self.source, self.command, self.folder)

    def digest(self) -> str:
        """16 hex digits that change with the bot's name, arguments, code and data files. Raises `OSError`.

        They stay the same when the bot's folder is moved, or when a file that the bot does not name changes.
        """
        code, source = self.code_files(), self.source
        arguments = list(source.parameters.values() if source else self.command[1:])
        label = [self.name, sorted(source.parameters.items()) if source else [*map(os.path.basename, arguments)]]
        arguments = [word.rpartition("=")[2].strip("'\"") for word in arguments]
        named = files.named_files(code, arguments, self.folder, source.folder if source else self.folder)
        return files.digest_of([*code, *named], json.dumps(label))


def load(text: str) -> Spec:
    """Finds the bot, and checks that its code can be imported. Raises `BadSpec`."""
    spec = parse(text)
    if spec.source:
        try:
            spec.driver().close()
        except BotFailure as failure:
            raise BadSpec(f"{text} {failure.problem}") from None
    return spec


def parse(text: str, folder: Path | None = None) -> Spec:
    """Finds the bot's file or program, from `folder` or the current one, and runs none of it. Raises `BadSpec`."""
    text, folder = text.strip(), folder or Path.cwd()
    if (name := text.lower()) in BUILT_IN:
        return Spec(name, BUILT_IN[name])
    if name.startswith("exec:"):
        words = split_command(text[len("exec:") :])
        return Spec(Path(script_of(words)).stem, command=resolve_command(words, folder), folder=folder)
    if found := _PYTHON_BOT.fullmatch(text):
        given = parameters.split(found["parameters"] or found["call"] or "")
        return Spec(found["name"], source=Source.find(found["place"], found["name"], given, folder), folder=folder)
    raise BadSpec(_why_no_bot(text))


def _why_no_bot(text: str) -> str:
    first = text.partition(",")[0].strip()
    if first.lower().endswith(".py"):
        return f"{first} needs the name of a function or class in it, as in {first}:MyBot"
    if first.lower() in BUILT_IN:
        return f"{first} takes no parameters"
    if "=" in text:
        return f"cannot read {text!r:.60}: a comma goes before each parameter, as in bot.py:MyBot,depth=3"
    nearest = get_close_matches(text.lower()[:40], list(BUILT_IN), n=1)
    return f"unknown bot {text!r:.60}; " + (f"did you mean {nearest[0]}?" if nearest else f"use {FORMS}")
