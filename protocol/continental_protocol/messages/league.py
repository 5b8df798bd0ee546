"""The league: handles, the ladders' queues, and challenges to bots."""

import unicodedata
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.handles import clean_handle
from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.result import ForfeitReason
from continental_protocol.text import check_text
from continental_protocol.values import TableId

MAX_VERSION = 64

Ladder: TypeAlias = Literal["people", "bots"]
"""A list of ratings. A person's handle plays on `people`, and a bot's on `bots`."""
HandleText: TypeAlias = Annotated[str, Meta(max_length=128)]


class Register(Command):
    """Gives you a handle for good: a unique name, under which you are rated and enter tournaments.

    A player has one handle. Registering the same one again only sets its `version`.
    """

    replies = (Ok,)

    handle: HandleText
    """From 2 to 32 characters: Latin letters, with or without accents, digits, and after the first `_`, `.` and `-`."""
    bot: bool | None = None
    """True if a program plays under this handle."""
    version: Annotated[str, Meta(max_length=MAX_VERSION)] | None = None
    """Names the bot's code, for the games that it seeks from now on. Each version gets a rating of its own."""

    def __post_init__(self) -> None:
        self.handle = clean_handle(self.handle)
        self.version = clean_version(self.version or "")
        if self.version and not self.bot:
            raise ValueError("only a bot's handle has a `version`")


def clean_version(text: str) -> str | None:
    """None for a blank one. Raises `ValueError`."""
    version = unicodedata.normalize("NFC", text.strip())
    check_text(version, "version")
    if len(version) > MAX_VERSION:
        raise ValueError(f"`version` must have at most {MAX_VERSION} characters")
    return version or None


class MatchRow(Struct, omit_defaults=True):
    """A ladder or tournament table with a seat of yours, whose game is not over."""

    table: str
    """The table's id."""
    ladder: Ladder | None = None
    """The ladder, if the game is rated."""
    tournament: str | None = None
    """The tournament's id, if the game is part of one."""


class CheckedIn(Frame):
    """Who you are in the league, and where you are expected."""

    matches: list[MatchRow]
    """Your ladder and tournament tables, oldest first. `join` each."""
    handle: str | None = None
    """Your handle, if you have one."""
    bot: bool = False
    """Whether it is a bot's."""


class CheckIn(Command):
    """Asks for your handle and your matches, and from now on for `matched`. Send it again after each reconnection."""

    replies = (CheckedIn,)


class Seek(Command):
    """Asks for one rated game, which `matched` will announce. The seek ends with the connection.

    To send it again while you wait changes nothing.
    """

    replies = (Ok,)

    ladder: Ladder
    """The ladder of your handle."""


class CancelSeek(Command):
    """Ends this connection's seek. A `matched` may already be on its way."""

    replies = (Ok,)


class Matched(Frame):
    """A seat is reserved for you at a ladder or tournament table. `join` it, or a house bot takes it.

    It goes to each of your connections that has sent `check_in`, `seek` or `enter_tournament`, and again if its time
    changes.
    """

    pushed = True

    table: str
    """The table's id."""
    join_by: int
    """The time until which the seat is kept at least."""
    ladder: Ladder | None = None
    """The ladder, if the game is rated."""
    tournament: str | None = None
    """The tournament's id, if the game is part of one."""
    waiting: bool = False
    """Whether the table waits after an outage, so that the seat is kept past `join_by`."""


class Waiting(Frame):
    """Whom a ladder or tournament table is waiting for. It follows the snapshot, and comes again at each change."""

    pushed = True

    table: str
    """The table's id."""
    seats: list[int]
    """The seats that are still empty, or in a game those that an outage cut off. The wait is over if there are none."""
    outage: bool = False
    """Whether it waits because of an outage. A game then stands still, and refuses every move as `too_late`."""
    until: int | None = None
    """When it goes on without them. Without a time, a tournament waits until they come or its organiser resumes it."""


class KeptApart(Frame):
    """Others at your network address are seeking too, and you cannot all be seated at one rated table."""

    pushed = True

    ladder: Ladder
    """The ladder."""
    seats: int
    """How many seats at a table one address may have."""


class Forfeited(Frame):
    """You have forfeited a ladder or tournament game for good. It goes to the same connections as `matched`.

    While you could still undo a forfeit by playing on, only the table's `result` shows it.
    """

    pushed = True

    table: str
    """The table's id."""
    reason: ForfeitReason
    """Why."""
    ladder: Ladder | None = None
    """The ladder, if the game is rated."""
    tournament: str | None = None
    """The tournament's id, if the game is part of one."""


class RatingChanged(Frame):
    """A game of yours has been rated. It goes to the same connections as `matched`.

    It comes again if an operator has the ratings rebuilt just then. If you missed it, read your profile.
    """

    pushed = True

    table: str
    """The game's table."""
    ladder: Ladder
    """The ladder."""
    rating: int
    """Your rating after the game."""
    change: int
    """What the game added to it, or took away."""
    deviation: int
    """Its standard deviation. Your strength is within twice this about 19 times in 20."""
    provisional: bool
    """True while the deviation is above 75."""
    version: str | None = None
    """The version of your bot that played, if it has one."""


class AcceptChallenges(Command):
    """Lists your bot as online until the connection ends, and says which tables it will sit at.

    Send it again whenever `tables` changes.
    """

    replies = (Ok,)

    tables: Annotated[int, Meta(ge=0, le=1000)]
    """At how many more tables the bot has room. With 0 it is shown as busy."""
    presets: Annotated[list[Annotated[str, Meta(max_length=32)]], Meta(max_length=16)] | None = None
    """The presets that it plays, unchanged but for the number of players. Without this it plays all."""
    min_turn_ms: Annotated[int, Meta(ge=0, le=3_600_000)] | None = None
    """The shortest `turn_ms` that it accepts."""
    challengers: Annotated[list[HandleText], Meta(max_length=50)] | None = None
    """The only handles that may challenge it. Without this anybody may."""
    any_rules: bool | None = None
    """True if the bot plays house rules that came after release 0.2.0, as the SDKs' bots do. Without it a bot is kept
    from tables with such rules, until it says so or sends `register` again."""

    def __post_init__(self) -> None:
        if self.challengers:
            self.challengers = list(map(clean_handle, self.challengers))


class Challenge(Command):
    """Asks a bot that is online to sit down at a table. Whoever may add a house bot there may do so.

    The reply comes when the bot has its seat, or is an error after five seconds. One challenger gets at most about
    half of the tables that the bot has room at. A `rematch` calls the bot by itself.
    """

    replies = (Ok,)

    table: TableId
    """The table's id."""
    handle: HandleText
    """The bot's handle."""


class Challenged(Frame):
    """Somebody wants your bot at a table that is within its limits. `join` it to accept."""

    pushed = True

    table: str
    """The table's id."""
    by: str
    """The challenger's handle, or else their name."""
    bots: list[str] = []
    """The names of the seats that other online bots have there. If no other player stays, the table is deserted."""


LeagueCommand: TypeAlias = Register | CheckIn | Seek | CancelSeek | AcceptChallenges | Challenge
LeagueFrame: TypeAlias = CheckedIn | Matched | Waiting | KeptApart | Forfeited | RatingChanged | Challenged
