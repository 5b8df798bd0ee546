"""A driver plays one seat: it is fed the protocol's frames, and gives a move for each prompt that has moves.

A function or class runs in the caller's process, with `PythonDriver`. Code that a SPEC names runs in a `child`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Self, cast

import msgspec

from continental_bots import notes
from continental_bots.bot import Bot, BotFailure, Policy, authors_traceback
from continental_bots.view import BotView, LazyViews
from continental_protocol.codecs import MSGPACK, BadCommand
from continental_protocol.commands import Move, MoveCommand
from continental_protocol.events import AnyEvent
from continental_protocol.frames import Prompt, Snapshot, Update
from continental_protocol.mirror import Mirror

_decode_event = msgspec.msgpack.Decoder(AnyEvent).decode


class Driver(ABC):
    """Synchronous, and for one table at a time. A snapshot of another table begins a new game."""

    allowance: float = 0
    """Seconds that the next move may take on top of the usual limit."""
    note: str | None = None
    """What the bot noted about the latest move that it gave."""

    @abstractmethod
    def feed(self, frame: Snapshot | Update) -> Move | None:
        """Takes every frame of the table in order, a snapshot first. Raises `BotFailure`.

        The driver keeps the frame and changes a snapshot's view: give it a copy of one that others use.
        """

    def seed(self, seed: int) -> None:  # noqa: B027
        """Seeds the bot's `random` for the next game, if it has one to itself."""

    def close(self) -> None:  # noqa: B027
        """Ends any process that the driver started. Another thread may call this."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class PythonDriver(Driver):
    """Runs a function, or a class with a `choose` method. `parameters` go to the function, or to the class itself."""

    def __init__(self, bot: Policy | type[Bot], parameters: Mapping[str, object] | None = None) -> None:
        self._bot = bot
        self._parameters = parameters or {}
        self._choose: Callable[[BotView, Prompt], object]
        self._see: Callable[[AnyEvent], None] | None = None
        self._mirror: Mirror | None = None
        self._views: LazyViews

    @property
    def wants_events(self) -> bool:
        """If not, whoever holds the table may call `begin` and `choose` in place of `feed`."""
        return getattr(self._bot, "see", Bot.see) is not Bot.see

    def begin(self) -> None:
        """Starts a game, with a new instance of a class."""
        bot: Any = self._bot
        parameters = deepcopy(dict(self._parameters))  # a bot may change a list that it is given
        if isinstance(bot, type):
            bot, parameters = _guarded(partial(bot, **parameters)), {}
        choose = getattr(bot, "choose", bot)
        self._choose = partial(choose, **parameters) if parameters else choose
        self._see = bot.see if self.wants_events else None

    def choose(self, view: BotView, prompt: Prompt) -> Move:
        lines: list[str] = []
        outer = notes.taking.set(lines)
        try:
            move: Move = _guarded(self._choose, view, prompt)
        finally:
            notes.taking.reset(outer)
        self.note = notes.tidy("\n".join(lines)) if lines else None
        if not isinstance(move, MoveCommand):
            raise BotFailure(f"returned {move!r:.200} for a `{prompt.kind}` prompt: return a move, as in prompt.moves")
        try:
            # The move is read as a server would read it, so a bot's mistakes show in the simulator too.
            return cast("Move", MSGPACK.decode_command(MSGPACK.encode(move)))
        except (BadCommand, TypeError, ValueError, OverflowError) as error:
            raise BotFailure(f"returned a malformed move: {move!r:.200}", str(error)) from None

    def feed(self, frame: Snapshot | Update) -> Move | None:
        if isinstance(frame, Snapshot):
            if not self._mirror or self._mirror.table != frame.table or self._mirror.view.winners:
                self.begin()
            mirror = self._mirror = Mirror(frame)
            self._views = LazyViews(lambda seat: mirror.view.copy(), len(frame.view.seats))
            updates = frame.missed or []
        elif self._mirror:
            mirror, updates = self._mirror, [frame]
            self._views.freeze()
            mirror.apply(frame)
        else:
            raise ValueError("a driver's first frame is a snapshot")
        if self._see:
            for update in updates:
                for event in update.events:
                    _guarded(self._see, _copy(event))
        if frame.prompt and frame.prompt.moves and mirror.seat is not None:
            return self.choose(self._views[mirror.seat], frame.prompt)
        return None


def _guarded(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotFailure("crashed", authors_traceback(error)) from error


def _copy(event: AnyEvent) -> AnyEvent:
    """An event may share its lists with the table or the mirror, which a bot must not be able to change."""
    try:
        copied: AnyEvent = _decode_event(msgspec.msgpack.encode(event))
    except msgspec.ValidationError:  # it holds a word from a later server
        return deepcopy(event)
    return copied
