"""Every event of the protocol: those of the game, and those of the table around it."""

from typing import TypeAlias

from continental_protocol.values import Level
from continental_rules.events import (
    DealEnded,
    DealerChosen,
    DealStarted,
    Declined,
    Discarded,
    Drew,
    Event,
    GameEnded,
    LaidDown,
    LaidOff,
    MayIClaimed,
    MayIGranted,
    Passed,
    StockTurned,
    Swapped,
    TurnStarted,
    WindowClosed,
    WindowOpened,
)

__all__ = [
    "AnyEvent", "ClocksRestarted", "DealEnded", "DealStarted", "DealerChosen", "Declined", "Discarded", "Drew",
    "Event", "GameEnded", "LaidDown", "LaidOff", "MayIClaimed", "MayIGranted", "Passed", "PlayerAway",
    "PlayerBack", "PlayerJoined", "PlayerLeft", "StockTurned", "Swapped", "TimedOut", "TurnStarted",
    "WindowClosed", "WindowOpened",
]  # fmt: skip


class PlayerJoined(Event, frozen=True):
    """A player or a house bot took a seat."""

    seat: int
    """The seat."""
    name: str
    """The name to show for it."""
    bot: bool
    """Whether it is a house bot, which the server itself plays."""
    level: Level | None = None
    """A house bot's level."""
    entropy: str | None = None
    """What the player added to the shuffle."""


class PlayerLeft(Event, frozen=True):
    """A player left before the game started."""

    seat: int
    """The seat, which is free again."""


class PlayerAway(Event, frozen=True):
    """A player left, or timed out in two turns running. A house bot plays the seat until they `join` again."""

    seat: int
    """The seat."""


class PlayerBack(Event, frozen=True):
    """The seat's player has taken over from the house bot."""

    seat: int
    """The seat."""


class TimedOut(Event, frozen=True):
    """A player's time ran out. The events of the move that was made for them follow."""

    seat: int
    """The seat."""


class ClocksRestarted(Event, frozen=True):
    """Play resumes with fresh clocks after an outage or a standstill. Open prompts are sent again."""

    closes_at: int | None = None
    """The new end of the window, if one is open."""


AnyEvent: TypeAlias = (
    PlayerJoined
    | PlayerLeft
    | PlayerAway
    | PlayerBack
    | DealerChosen
    | DealStarted
    | TurnStarted
    | WindowOpened
    | MayIClaimed
    | Passed
    | Declined
    | WindowClosed
    | MayIGranted
    | StockTurned
    | Drew
    | LaidDown
    | LaidOff
    | Swapped
    | Discarded
    | TimedOut
    | ClocksRestarted
    | DealEnded
    | GameEnded
)
"""Anything that happens at a table. `type` tells which. Skip an event of a `type` that you do not know."""
