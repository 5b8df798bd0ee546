"""Every event of the protocol: those of the game, and those of the table around it."""

from typing import TypeAlias

from continental_protocol.values import Level
from continental_protocol.view import Timing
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
from continental_rules.ruleset import RuleSet

__all__ = [
    "AnyEvent", "AutoPassSet", "ClocksRestarted", "DealEnded", "DealStarted", "DealerChosen", "Declined", "Discarded",
    "Drew", "Event", "GameEnded", "GamePaused", "GameResumed", "HintsSet", "HostChanged", "LaidDown", "LaidOff",
    "MayIClaimed", "MayIGranted", "Passed", "PlayerAway", "PlayerBack", "PlayerJoined", "PlayerLeft", "PlayerReady",
    "PlayerRemoved", "PlayerRenamed", "ReservationEnded", "SeatOffered", "StockTurned", "Swapped", "TableChanged",
    "TimedOut", "TurnStarted", "UsefulOnlySet", "WindowClosed", "WindowOpened",
]  # fmt: skip


class PlayerJoined(Event, frozen=True):
    """A player or a house bot took a seat. A player who takes one over from a house bot keeps its cards and points."""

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
    """A player left, or a player or house bot was removed, before the game started."""

    seat: int
    """The seat, which is free again."""


class PlayerAway(Event, frozen=True):
    """A house bot plays the seat until its player joins again.

    The player left, timed out in two turns running, or was not connected and had the seat handed over.
    """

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
    """The clocks are reset after an outage or a standstill, and prompts sent again. A contest may be `waiting`."""

    closes_at: int | None = None
    """The new end of the window, if one is open."""


class PlayerRemoved(Event, frozen=True):
    """The host removed a player, who cannot join again. The seat becomes free before the game, and away in it."""

    seat: int
    """The seat."""


class PlayerRenamed(Event, frozen=True):
    """A player has a new name."""

    seat: int
    """The seat."""
    name: str
    """The name to show for it."""


class HostChanged(Event, frozen=True):
    """The host sat down or moved, or another player became host."""

    seat: int | None = None
    """The host's seat. Absent if no player is left to be host."""


class TableChanged(Event, frozen=True):
    """The host changed the table's settings before the game."""

    rules: RuleSet
    """Every house rule now in force."""
    timing: Timing
    """The clocks."""
    public: bool
    """Whether `list_tables` shows the table."""
    seats: list[int | None]
    """For each seat, the number that it had before, or null if it is new. Players move up when seats are dropped."""


class SeatOffered(Event, frozen=True):
    """The host offered a seat that a house bot plays to the next newcomer, or took the offer back."""

    seat: int
    """The seat."""
    on: bool
    """Whether it is on offer now."""


class ReservationEnded(Event, frozen=True):
    """A seat is no longer kept for its player."""

    seat: int
    """The seat."""


class AutoPassSet(Event, frozen=True):
    """A player chose to pass every discard for the rest of the deal, or to be asked again."""

    seat: int
    """The seat."""
    on: bool
    """Whether it passes by itself now."""


class UsefulOnlySet(Event, frozen=True):
    """A player chose to be asked only about discards that help their hand, or about all again."""

    seat: int
    """The player's seat."""
    on: bool
    """Whether it passes the others by itself now."""


class PlayerReady(Event, frozen=True):
    """A player is ready for the next deal."""

    seat: int
    """The player's seat."""


class HintsSet(Event, frozen=True):
    """The host allowed a player to ask for hints, or no longer does."""

    seat: int
    """The player's seat."""
    on: bool
    """Whether hints are allowed now."""


class GamePaused(Event, frozen=True):
    """A player paused the game. No clock runs, and no move is accepted."""

    seat: int
    """The player's seat."""


class GameResumed(Event, frozen=True):
    """A player ended the pause. `clocks_restarted` follows."""

    seat: int
    """The player's seat."""


AnyEvent: TypeAlias = (
    PlayerJoined
    | PlayerLeft
    | PlayerAway
    | PlayerBack
    | PlayerRemoved
    | PlayerRenamed
    | HostChanged
    | TableChanged
    | SeatOffered
    | ReservationEnded
    | AutoPassSet
    | UsefulOnlySet
    | PlayerReady
    | HintsSet
    | GamePaused
    | GameResumed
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
