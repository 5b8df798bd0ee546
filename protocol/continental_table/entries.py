"""The inputs that make up a table's log. `formats.log` stores them: see docs/contribute/formats.md."""

from typing import TypeAlias

from msgspec import Struct

from continental_protocol.commands import Level, Move
from continental_protocol.view import Timing
from continental_rules.cards import Card
from continental_rules.ruleset import RuleSet


class Entry(Struct, array_like=True, gc=False):
    """One input to a table's fold. A new field goes last, has a default, and needs a place in a stored format."""


class Created(Entry, tag=0):
    """The first entry, which sets the table up. `rematch` is the id that a rematch of this table will get.

    `reserved` has, by seat, the id of the only player who may take it, and `reserved_names` what to call them.
    `contest` labels a ladder or tournament table, where players can do nothing but play.
    """

    rules: RuleSet
    timing: Timing
    secret: str
    creator: str = ""
    public: bool = False
    practice: bool = False
    decks: tuple[tuple[Card, ...], ...] = ()
    dealer: int | None = None
    rematch: str = ""
    reserved: tuple[str | None, ...] = ()
    reserved_names: tuple[str | None, ...] = ()
    contest: str | None = None
    hosted: bool = False


class Joined(Entry, tag=1):
    """A player asks for a seat, or is back in the one that they hold.

    With `replacing`, they take the named seat over from the house bot that plays it.
    """

    player: str
    name: str
    seat: int | None = None
    entropy: str | None = None
    replacing: bool = False


class BotAdded(Entry, tag=2):
    """A house bot takes the named seat, or else the lowest free one. Without a `name`, it has its seat's usual one."""

    level: Level
    seat: int | None = None
    name: str | None = None


class Left(Entry, tag=3):
    """As `GaveUp`, but for a seat that is away it marks the seat without a step. So servers no longer append it."""

    player: str


class Moved(Entry, tag=4):
    """A player's own move."""

    seat: int
    move: Move


class BotMoved(Entry, tag=5):
    """A house bot's move, for its own seat or for one that is away."""

    seat: int
    move: Move


class Overdue(Entry, tag=6):
    """A prompt passed its deadline. The entry carries the move, so the fold never calls a bot."""

    seat: int
    move: Move


class Tick(Entry, tag=7):
    """It may be time to start a deal or to close a window."""


class Restart(Entry, tag=8):
    """Nobody could play for a while, so the clocks start afresh."""


class EndedEarly(Entry, tag=9):
    """An operator ends a started game at once, with the totals so far."""


class Started(Entry, tag=10):
    """The host starts the game."""


class Removed(Entry, tag=11):
    """The host removes whoever has the seat."""

    seat: int


class Changed(Entry, tag=12):
    """The host changes the settings. `seats` has each seat's former number, or None for a new one."""

    rules: RuleSet
    timing: Timing
    public: bool
    seats: list[int | None]


class Offered(Entry, tag=13):
    """The host offers a seat that a house bot plays to the next newcomer, or takes the offer back."""

    seat: int
    on: bool


class HostPassed(Entry, tag=14):
    """The seat's player becomes host. With no seat it can change the host without a step: append `SteppedDown`."""

    seat: int | None


class Released(Entry, tag=15):
    """A seat is no longer kept for its player."""

    seat: int


class HandedOver(Entry, tag=16):
    """A house bot is to play for a player who is not connected, and did not choose to leave."""

    seat: int


class Renamed(Entry, tag=17):
    """A seat's player is shown under exactly this name from now on."""

    seat: int
    name: str


class AutoPassed(Entry, tag=18):
    """A player passes every discard for the rest of that deal, or no longer does."""

    seat: int
    deal: int
    on: bool


class Paused(Entry, tag=19):
    """A player stops the game and its clocks."""

    seat: int


class Resumed(Entry, tag=20):
    """A player ends a pause."""

    seat: int


class GaveUp(Entry, tag=21):
    """A player goes by choice: the seat is free before the game, and a house bot plays it after the start."""

    player: str


class SteppedDown(Entry, tag=22):
    """A host who has no seat gives the table up, and is succeeded as on leaving."""

    player: str


class Interrupted(Entry, tag=23):
    """A contest's clocks start afresh. It stands still for the seats that are `cut_off`, until each one is `back`."""

    cut_off: list[int]
    back: list[int]


class Excused(Entry, tag=24):
    """An awaited player is not back in time. A house bot plays on, and the game is not held against them."""

    seat: int


class HintsAllowed(Entry, tag=25):
    """The host lets a seat's player ask for hints, or no longer does."""

    seat: int
    on: bool


class UsefulOnlyChosen(Entry, tag=26):
    """A player is to be asked only about discards that help their hand, or about all again."""

    seat: int
    on: bool


class Readied(Entry, tag=27):
    """A player wants no more of the pause after that deal."""

    seat: int
    deal: int


SeatingEntry: TypeAlias = (
    Joined | BotAdded | Left | Removed | Changed | Offered | HostPassed | Released | HandedOver | Renamed | GaveUp
    | SteppedDown | Excused | HintsAllowed | UsefulOnlyChosen | Readied
)  # fmt: skip
PlayEntry: TypeAlias = (
    Moved | BotMoved | Overdue | Tick | Restart | EndedEarly | Started | AutoPassed | Paused | Resumed | Interrupted
)
AnyEntry: TypeAlias = Created | SeatingEntry | PlayEntry
