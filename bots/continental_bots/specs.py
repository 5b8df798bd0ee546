"""Turns a SPEC into a bot: a built-in name, `file.py:Name`, `module:Name` or `exec:COMMAND`."""

import os
import random
import re
import sys
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from continental_bots import house
from continental_bots.bot import BadSpec, Bot, BotFailure, Policy
from continental_bots.drivers import Driver, PythonDriver, parameters
from continental_bots.drivers.child import ChildDriver
from continental_bots.drivers.hosted import HostedDriver
from continental_bots.drivers.loading import CopyDriver, find_bot
from continental_bots.drivers.programs import resolve_command, split_command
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

    `name` is a short one, fit for a table.
    """

    name: str
    bot: Policy | type[Bot] | None = None
    command: tuple[str, ...] = ()
    source: Source | None = None

    def driver(self, timeout: float | None = None, *, own_group: bool = True, apart: bool = False) -> Driver:
        """A new driver for one seat, with its own copy of an author's code; close it after use.

        A bot in a process of its own has `timeout` seconds for a move, and with `apart` every author's bot gets one.
        See `ChildDriver` for `own_group`. Raises `BadSpec` and `BotFailure`.
        """
        if self.bot:
            return PythonDriver(self.bot)
        if not (source := self.source):
            return ChildDriver(self.command, timeout, own_group)
        if source.place == "__main__":  # the caller's own program, which no other process can import
            return PythonDriver(*find_bot(sys.modules[source.place], source))
        if not apart and source.is_self_contained():
            return CopyDriver(source)
        return HostedDriver(source, timeout, own_group)

    def own_files(self) -> list[Path]:
        """The files that hold the bot's code, as far as can be told without running it."""
        if self.source:
            return self.source.own_files()
        files = [Path(word) for word in self.command if os.path.isfile(word)]
        script = files[1:2] or files  # a program that is given a file is taken to be its interpreter
        if script and script[0].suffix == ".py":
            return Source.find(str(script[0]), "", {}).own_files()
        return script


def load(text: str) -> Spec:
    """Finds the bot, and checks that its code can be imported. Raises `BadSpec`."""
    spec = parse(text)
    if spec.source:
        try:
            spec.driver().close()
        except BotFailure as failure:
            raise BadSpec(f"{text} {failure.problem}") from None
    return spec


def parse(text: str) -> Spec:
    """Finds the bot's file or program, and runs none of it. Raises `BadSpec`."""
    text = text.strip()
    if (name := text.lower()) in BUILT_IN:
        return Spec(name, BUILT_IN[name])
    if name.startswith("exec:"):
        words = split_command(text[len("exec:") :])
        script = next((word for word in words[1:] if Path(word).suffix), words[0])
        return Spec(Path(script).stem, command=resolve_command(words))
    if found := _PYTHON_BOT.fullmatch(text):
        given = parameters.split(found["parameters"] or found["call"] or "")
        return Spec(found["name"], source=Source.find(found["place"], found["name"], given))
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
