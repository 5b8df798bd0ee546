"""What a bot is, and how one fails."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.events import AnyEvent
from continental_protocol.frames import Prompt

Policy: TypeAlias = Callable[[BotView, Prompt], Move]

_KIT = Path(__file__).parent


class Bot(ABC):
    """A bot with a memory. Each game gets a new instance, made with the parameters of its SPEC."""

    @abstractmethod
    def choose(self, view: BotView, prompt: Prompt) -> Move:
        """Called for each prompt that has moves."""

    def see(self, event: AnyEvent) -> None:  # noqa: B027
        """Called with each event as this seat sees it, before the `choose` that follows it."""


class BadSpec(ValueError):
    """The SPEC names no bot. The message is one line."""


class BotFailure(Exception):
    """A bot crashed, hung or gave no legal move. `problem` reads on from its name; `details` may be a traceback."""

    def __init__(self, problem: str, details: str = "") -> None:
        super().__init__(problem, details)
        self.problem = problem
        self.details = details

    def __str__(self) -> str:
        return f"{self.problem}\n{self.details}".rstrip()


class LimitExceeded(BotFailure):
    """A bot was stopped for taking too much time, or too much of anything else."""


def authors_traceback(error: BaseException) -> str:
    """The traceback from the first frame that is not the kit's own."""
    frames = error.__traceback__
    while frames and Path(frames.tb_frame.f_code.co_filename).parent in (_KIT, _KIT / "drivers"):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
