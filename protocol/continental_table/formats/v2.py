"""Version 2 of the log and of records, as its changes to version 1. Release 0.2.0 wrote it, so it never changes."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from continental_table.formats import v2_hosting as hosting
from continental_table.formats.v1 import entries, events, record, values


class RuleSet(values.RuleSet):
    """Adds the house rules that came after version 1."""

    going_out_bonus: Annotated[int, Meta(ge=0, le=1000)] = 0


class Created(entries.Created, tag=0):
    """Adds seats that are kept for certain players, the label of a contest, and a host."""

    reserved: tuple[str | None, ...] = ()
    reserved_names: tuple[str | None, ...] = ()
    contest: str | None = None
    hosted: bool = False


class Joined(entries.Joined, tag=1):
    """Adds taking a seat over from a house bot."""

    replacing: bool = False


class TakeSeat(record.TakeSeat, tag="join"):
    """Adds taking a seat over from a house bot, and sitting down as the host."""

    replacing: bool = False
    host: bool = False


class BotAdded(entries.BotAdded, tag=2):
    """Adds a name other than the seat's usual one."""

    name: str | None = None


class SeatBot(record.SeatBot, tag="add_bot"):
    """Adds a name other than the seat's usual one."""

    name: str | None = None


class EndedEarly(entries.Entry, tag=9):
    """Ends a started game with the totals so far."""


class EndEarly(values.Stored, tag="end_early"):
    """The input of an operator who ends the game."""


class GameEnded(events.GameEnded, tag="game_ended"):
    """Adds whether an operator ended the game."""

    early: bool = False


class Opening(values.Stored):
    """The settings before the host changed them."""

    rules: values.RuleSet
    timing: values.Timing


class Record(record.Record):
    """Adds whether an operator ended the game, whether the table had a host, and what it was made with."""

    ended_early: bool = False
    hosted: bool = False
    opening: Opening | None = None


# Each type on the left gives way to the one on the right, wherever it occurs in the log or in a record.
CHANGES: dict[Any, Any] = {
    values.RuleSet: RuleSet,
    values.Level: Literal[values.Level, "expert"],
    entries.AnyEntry: entries.AnyEntry | EndedEarly | hosting.AnyEntry,
    record.AnyInput: record.AnyInput | EndEarly | hosting.AnyInput,
    events.AnyEvent: events.AnyEvent | hosting.AnyEvent,
    entries.Joined: Joined,
    record.TakeSeat: TakeSeat,
    entries.Created: Created,
    entries.BotAdded: BotAdded,
    record.SeatBot: SeatBot,
    record.Record: Record,
    events.GameEnded: GameEnded,
}
