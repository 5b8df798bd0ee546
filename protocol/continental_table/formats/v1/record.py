"""A record of version 1, as docs/clients/records.md describes it."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from continental_table.formats.v1.events import AnyEvent
from continental_table.formats.v1.values import Card, Level, Move, RuleSet, Stored, Timing

Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=7)]


class TakeSeat(Stored, tag="join"):
    """The input that seats a player."""

    seat: SeatNumber
    name: str
    entropy: str | None = None


class SeatBot(Stored, tag="add_bot"):
    """The input that seats a house bot."""

    seat: SeatNumber
    level: Level


class LeaveSeat(Stored, tag="leave"):
    """The input of a player who goes."""

    seat: SeatNumber


class ComeBack(Stored, tag="come_back"):
    """The input of a player who returns."""

    seat: SeatNumber


class OwnMove(Stored, tag="move"):
    """The input of a player who moves."""

    seat: SeatNumber
    move: Move


class BotMove(Stored, tag="bot_move"):
    """The input of a house bot that moves."""

    seat: SeatNumber
    move: Move


class Timeout(Stored, tag="timeout"):
    """The input that moves for a late player."""

    seat: SeatNumber
    move: Move


class ClockTick(Stored, tag="tick"):
    """The input that starts a deal or closes a window."""


class ClockRestart(Stored, tag="restart"):
    """The input that starts the clocks afresh."""


AnyInput: TypeAlias = TakeSeat | SeatBot | LeaveSeat | ComeBack | OwnMove | BotMove | Timeout | ClockTick | ClockRestart


class RecordedStep(Stored):
    """An input and what came of it."""

    seq: Count
    at: Count
    input: AnyInput
    events: list[AnyEvent]
    digest: str


class RecordedPlayer(Stored):
    """Who held a seat."""

    name: str
    bot: bool
    level: Level | None = None


class Shuffle(Stored):
    """What the cards follow from."""

    secret: str
    contributions: list[str]
    commitment: str | None = None
    stacked: tuple[tuple[Card, ...], ...] = ()
    dealer: SeatNumber | None = None


class Arrival(Stored):
    """When a claim came."""

    seat: int
    at: int


class Claim(Stored):
    """The claims on one discard."""

    deal: int
    seq: int
    card: Card
    arrivals: list[Arrival]
    granted: int | None = None


class Record(Stored):
    """The whole file."""

    format: str
    version: int
    table: str
    created_at: Count
    rules: RuleSet
    timing: Timing
    practice: bool
    shuffle: Shuffle
    header_digests: dict[str, str]
    players: list[RecordedPlayer]
    decks: list[list[Card]]
    steps: list[RecordedStep]
    claims: list[Claim]
    scores: list[list[int]]
    totals: list[int]
    winners: list[int]
    digest: str
