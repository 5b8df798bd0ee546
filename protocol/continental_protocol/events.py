"""Every event of the protocol: those of the game, and those of the table around it."""

from typing import TypeAlias

from continental_protocol.commands import Level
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
    """`level` is a house bot's; `entropy` is what the player added to the shuffle."""

    seat: int
    name: str
    bot: bool
    level: Level | None = None
    entropy: str | None = None


class PlayerLeft(Event, frozen=True):
    """The seat is free again."""

    seat: int


class PlayerAway(Event, frozen=True):
    """A house bot plays the seat until its player sends `join` again."""

    seat: int


class PlayerBack(Event, frozen=True):
    """The seat's player has taken over from the house bot."""

    seat: int


class TimedOut(Event, frozen=True):
    """The events of the move made for the seat follow."""

    seat: int


class ClocksRestarted(Event, frozen=True):
    """Play resumes after an outage or a standstill. `closes_at` is the open window's new time."""

    closes_at: int | None = None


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
