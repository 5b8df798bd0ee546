"""The entries of a log in version 1."""

from typing import TypeAlias

from continental_table.formats.v1.values import Card, Level, Move, RuleSet, Stored, Timing


class Entry(Stored, array_like=True, omit_defaults=False):
    """The base of the entries. Each is an array of its tag and then all its fields."""


class Created(Entry, tag=0):
    """How the table was set up."""

    rules: RuleSet
    timing: Timing
    secret: str
    creator: str = ""
    public: bool = False
    practice: bool = False
    decks: tuple[tuple[Card, ...], ...] = ()
    dealer: int | None = None
    rematch: str = ""


class Joined(Entry, tag=1):
    """Seats a player under exactly this name, or brings one back."""

    player: str
    name: str
    seat: int | None = None
    entropy: str | None = None


class BotAdded(Entry, tag=2):
    """Seats a house bot, under the name that `seats.BOT_NAMES` has for its seat."""

    level: Level
    seat: int | None = None


class Left(Entry, tag=3):
    """Frees the player's seat before the game, and marks it away during it."""

    player: str


class Moved(Entry, tag=4):
    """A move by a player."""

    seat: int
    move: Move


class BotMoved(Entry, tag=5):
    """A move by a house bot."""

    seat: int
    move: Move


class Overdue(Entry, tag=6):
    """A move for a player who ran out of time."""

    seat: int
    move: Move


class Tick(Entry, tag=7):
    """Starts a deal or closes a window, if that is due."""


class Restart(Entry, tag=8):
    """Starts the clocks afresh."""


AnyEntry: TypeAlias = Created | Joined | BotAdded | Left | Moved | BotMoved | Overdue | Tick | Restart
