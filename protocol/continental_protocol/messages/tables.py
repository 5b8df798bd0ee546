"""Tables: making one, sitting down, watching and leaving."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.messages.play import Snapshot
from continental_protocol.text import check_text
from continental_protocol.values import Count, Level, SeatNumber, TableId
from continental_rules.cards import Card, parse_card

# `options.make_rules` reads these more forgivingly than a struct could. Their schema is derived from `RuleSet`.
RuleOptions: TypeAlias = Annotated[dict[str, Any], Meta(title="RuleOptions")]


class TimingOptions(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A new table's clocks, in milliseconds."""

    window_ms: Annotated[int, Meta(ge=50, le=60_000)] | None = None
    """The time to claim a discard. The default is 5000."""
    turn_ms: Annotated[int, Meta(ge=100, le=3_600_000)] | None = None
    """The time to draw, and then afresh to finish the turn. The default is 60000."""
    pause_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    """The pause between two deals. The default is 8000."""
    bot_ms: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    """The time that house bots seem to think. The default is 800."""


class TableCreated(Frame):
    """The table exists, and waits for players to `join`."""

    table: str
    """The table's id. It cannot be guessed, so knowing it is the invitation."""
    commitment: str | None = None
    """The hash of the secret from which the cards are shuffled. A practice table has none."""


class CreateTable(Command):
    """Makes a table, and seats nobody.

    `seed`, `decks` or `dealer` make it a practice table, which is marked as such and is never public.
    """

    replies = (TableCreated,)

    rules: RuleOptions | None = None
    """The house rules. Without them the table plays the preset `continental`, for four."""
    timing: TimingOptions | None = None
    """The clocks that are to differ from their defaults."""
    public: bool | None = None
    """True to be shown by `list_tables`."""
    seed: int | None = None
    """Fixes the cut and every deck."""
    decks: list[list[Card] | None] | None = None
    """For each deal from the first, the cards on top of its deck, topmost first, or null. The rest is shuffled."""
    dealer: SeatNumber | None = None
    """The first dealer's seat, in place of a cut."""
    hosted: bool | None = None
    """True to be the table's host. Its game then starts on `start`, and not when the last seat is filled."""

    def __post_init__(self) -> None:
        if self.decks:
            self.decks = [list(map(parse_card, deck or ())) for deck in self.decks]


class Join(Command):
    """Takes a seat, or returns to the one that you hold. Unless the table is hosted, the last seat starts the game."""

    replies = (Snapshot,)

    table: TableId
    """The table's id."""
    seat: SeatNumber | None = None
    """The seat that you want. Without it, you get the lowest free one."""
    after: Count | None = None
    """The `seq` of the last step that you got, to be sent the later ones in `missed`. 0 asks for the whole game."""
    at: Count | None = None
    """The `at` of the step named in `after`, so that the server can tell whether it has that very step."""
    entropy: Annotated[str, Meta(max_length=128)] | None = None
    """Randomness of your own, which goes into the shuffle and is shown to all."""
    rejoin: bool | None = None
    """True after a lost connection, to change nothing: a seat that is away stays so, and without a seat you watch."""

    def __post_init__(self) -> None:
        check_text(self.entropy or "", "entropy")


class Watch(Command):
    """Follows a table without a seat, and so without prompts or hidden cards."""

    replies = (Snapshot,)

    table: TableId
    """The table's id."""
    after: Count | None = None
    """The `seq` of the last step that you got, as in `join`."""
    at: Count | None = None
    """The `at` of that step, as in `join`."""


class AddBot(Command):
    """Seats a house bot. The table's creator and its players may do so, or at a hosted table the host."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    seat: SeatNumber | None = None
    """The bot's seat. Without it, the bot takes the lowest free one, and a repeat seats a second bot."""
    level: Level | None = None
    """How well the bot plays. The default is `normal`."""


class Leave(Command):
    """Ends the table's updates on this connection. Your seat is free before the game, and away after its start.

    The seat stays as it is if this connection only watches, or if another of yours is at the seat.
    """

    replies = (Ok,)

    table: TableId
    """The table's id."""


class GiveUp(Command):
    """Gives up your seat, or one that is kept for you, whatever connections you have at the table.

    The seat is free before the game, and away after its start.
    """

    replies = (Ok,)

    table: TableId
    """The table's id."""


class HandToBot(Command):
    """Has a house bot play for another player who is not connected, until they join again. Any player may do so."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    seat: SeatNumber
    """The absent player's seat."""


class AutoPass(Command):
    """Passes the discard that is on offer, and every later one in this deal. You still play your own turns."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    on: bool | None = None
    """False to be asked again, from the next discard on."""
    deal: Count | None = None
    """The deal that you mean, so that a late command does not count for the next one."""


class AskUsefulOnly(Command):
    """Passes for you, from the next discard to the end of the game, on each one that does not help your hand.

    A card helps if it is wild, or brings the contract nearer, or fits a meld once you hold the contract or are down.
    Any card helps a hand that is too small for the contract. Everybody sees these passes, and can learn from them what
    you collect. A contest refuses it.
    """

    replies = (Ok,)

    table: TableId
    """The table's id."""
    on: bool | None = None
    """False to be asked about every discard again."""


class Ready(Command):
    """Says that you are ready for the next deal. It starts at once when every player is, apart from those away."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    deal: Count | None = None
    """The deal that has just ended, so that a late command does not count for the pause after the next one."""


class Pause(Command):
    """Stops the game and all its clocks. Any player may do so."""

    replies = (Ok,)

    table: TableId
    """The table's id."""


class Resume(Command):
    """Ends a pause, with fresh clocks. Any player may do so."""

    replies = (Ok,)

    table: TableId
    """The table's id."""


class RematchOffered(Frame):
    """Tells the players of a finished game that a rematch waits for them, at once and whenever they `join` again."""

    pushed = True

    table: str
    """The id of the finished game's table."""
    rematch: str
    """The id of the new table, where a seat is kept for you."""
    seat: int
    """The seat that asked for the rematch."""


class Rematch(Command):
    """Gives each player of a finished game the same new table, with the old one's rules, clocks and house bots.

    Each player's seat is kept for them there.
    """

    replies = (TableCreated,)

    table: TableId
    """The id of the finished game's table."""


TableCommand: TypeAlias = (
    CreateTable | Join | Watch | AddBot | Leave | GiveUp | HandToBot | AutoPass | AskUsefulOnly | Ready | Pause
    | Resume | Rematch
)  # fmt: skip
TableFrame: TypeAlias = TableCreated | RematchOffered
