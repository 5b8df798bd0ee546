"""A finished game as one JSON file (docs/records.md), made by folding its log."""

import hashlib
from collections.abc import Iterable
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from continental_protocol import events as ev
from continental_protocol.commands import Count, Level, Move, SeatNumber
from continental_protocol.errors import Refused
from continental_protocol.view import Timing
from continental_rules.cards import Card
from continental_rules.events import snake_case
from continental_rules.ruleset import RuleSet
from continental_table import entries as log
from continental_table.formats.record import as_stored, canonical, lowest_version
from continental_table.formats.versions import CannotStore
from continental_table.table import Duplicate, Step, Table
from continental_table.units import Timestamp

FORMAT = "continental-record"
HEADER_FIELDS = ("table", "created_at", "rules", "timing", "practice", "shuffle")
_SHORT_DIGEST = 16


class Input(Struct, omit_defaults=True, tag=snake_case, gc=False):
    """What caused a step: an entry of the log, with a seat in place of the player's id."""


class TakeSeat(Input, tag="join"):
    """A player sat down."""

    seat: SeatNumber
    name: str
    entropy: str | None = None


class SeatBot(Input, tag="add_bot"):
    """A house bot was seated."""

    seat: SeatNumber
    level: Level
    name: str | None = None


class LeaveSeat(Input, tag="leave"):
    """A player left: the seat is free before the game, and a house bot plays it after the start."""

    seat: SeatNumber


class ComeBack(Input):
    """A player took the seat back from a house bot."""

    seat: SeatNumber


class OwnMove(Input, tag="move"):
    """A player moved."""

    seat: SeatNumber
    move: Move


class BotMove(Input):
    """A house bot moved, for itself or for a seat that is away."""

    seat: SeatNumber
    move: Move


class Timeout(Input):
    """A prompt ran out, and this move was made for the seat."""

    seat: SeatNumber
    move: Move


class ClockTick(Input, tag="tick"):
    """A deal started, or a window's time was up."""


class ClockRestart(Input, tag="restart"):
    """The clocks restarted after a standstill."""


class EndEarly(Input):
    """An operator ended the game."""


AnyInput: TypeAlias = (
    TakeSeat | SeatBot | LeaveSeat | ComeBack | OwnMove | BotMove | Timeout | ClockTick | ClockRestart | EndEarly
)


class RecordedStep(Struct, gc=False):
    """One input and what came of it.

    `events` hide nothing. `digest` covers the header and every step up to this one.
    """

    seq: Count
    at: Count
    input: AnyInput
    events: list[ev.AnyEvent]
    digest: str


class RecordedPlayer(Struct, omit_defaults=True):
    """Who held a seat. Only a house bot has a `level`."""

    name: str
    bot: bool
    level: Level | None = None


class Shuffle(Struct, omit_defaults=True):
    """All that is needed to deal the game's cards again.

    A practice table has no `commitment` or `contributions`, and may have `stacked` decks and a named `dealer`.
    """

    secret: str
    contributions: list[str]
    commitment: str | None = None
    stacked: tuple[tuple[Card, ...], ...] = ()
    dealer: SeatNumber | None = None


class Arrival(Struct):
    """When a seat's claim reached the server."""

    seat: int
    at: int


class Claim(Struct, omit_defaults=True):
    """A discard that somebody asked for. `seq` is the step that offered it."""

    deal: int
    seq: int
    card: Card
    arrivals: list[Arrival]
    granted: int | None = None


class Record(Struct):
    """A finished game, to watch again or to check. Make one with `build_record`, or read one with `verify`."""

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
    ended_early: bool = False


class Unfinished(ValueError):
    """A game in play has no record, which would show every hand and the secret."""


class Recorder:
    """Makes a record by folding a table. Give it every entry after the first, in order, and then call `finish`."""

    def __init__(self, table_id: str, setup: log.Created, at: Timestamp) -> None:
        self.table = Table.create(table_id, setup, at)
        self.steps: list[RecordedStep] = []
        self._created_at = at
        self._running = hashlib.sha256(
            canonical([table_id, at, setup.rules, setup.timing, setup.practice, setup.secret])
        )

    def apply(self, entry: log.AnyEntry, at: Timestamp) -> RecordedStep | None:
        """As `Table.apply`."""
        step = self.table.apply(entry, at)
        if step is None:
            return None
        content = step.seq, step.at, _input_of(entry, step), step.events
        self._running.update(canonical(content))
        self.steps.append(RecordedStep(*content, self._running.hexdigest()[:_SHORT_DIGEST]))
        return self.steps[-1]

    def finish(self) -> Record:
        table, setup, game = self.table, self.table.setup, self.table.game
        if not game or not game.winners:
            raise Unfinished("the game is not over")
        record = Record(
            format=FORMAT,
            version=0,
            table=table.id,
            created_at=self._created_at,
            rules=setup.rules,
            timing=setup.timing,
            practice=setup.practice,
            shuffle=Shuffle(setup.secret, table.contributions, table.commitment, setup.decks, setup.dealer),
            header_digests={},
            players=[RecordedPlayer(seat.name, seat.player is None, seat.level) for seat in table.players],
            decks=[game.shuffler.deck(setup.rules.deck, deal + 1) for deal in range(game.deal.number)],
            steps=self.steps,
            claims=_claims(self.steps),
            scores=game.scores,
            totals=game.totals,
            winners=game.winners,
            digest="",
            ended_early=game.ended_early,
        )
        record.version = lowest_version(record)
        record.header_digests = header_digests(record)
        record.digest = hashlib.sha256(canonical(record)).hexdigest()
        return record


def build_record(table_id: str, entries: Iterable[tuple[Timestamp, log.AnyEntry]]) -> Record:
    """`entries` is a whole log, each entry with its time. Raises `Unfinished` if the game is not over."""
    stamped = iter(entries)
    created_at, setup = next(stamped)
    assert isinstance(setup, log.Created), "a log starts with `Created`"
    recorder = Recorder(table_id, setup, created_at)
    for at, entry in stamped:
        try:
            recorder.apply(entry, at)
        except (Refused, Duplicate):
            continue
    return recorder.finish()


def encode_record(record: Record) -> bytes:
    """JSON in UTF-8, with a line for each field and for each step, so that `diff` and `grep` work on it."""
    encode, stored = msgspec.json.encode, as_stored(record)
    written = msgspec.json.decode(encode(stored), type=dict[str, msgspec.Raw])
    fields = {name: bytes(value) for name, value in written.items() if name != "steps"}
    fields["steps"] = b"[\n%b\n]" % b",\n".join(map(encode, stored.steps))
    return b"{\n%b\n}\n" % b",\n".join(b'"%b":%b' % (name.encode(), fields[name]) for name in written)


def header_digests(record: Record) -> dict[str, str]:
    """One for each field that a replay has to take on trust, so that a change can be traced to it."""
    return {
        field: hashlib.sha256(canonical(getattr(record, field))).hexdigest()[:_SHORT_DIGEST] for field in HEADER_FIELDS
    }


def _input_of(entry: log.AnyEntry, step: Step) -> AnyInput:
    # A move's `id` is the client's own text, and no part of the game.
    match entry, step.events[0]:
        case log.Moved(seat, move), _:
            return OwnMove(seat, replace(move, id=None))
        case log.BotMoved(seat, move), _:
            return BotMove(seat, replace(move, id=None))
        case _, ev.ClocksRestarted():
            return ClockRestart()
        case log.Overdue(seat, move), _:
            return Timeout(seat, replace(move, id=None))
        case log.BotAdded(level, _, name), ev.PlayerJoined(seat):
            return SeatBot(seat, level, name)
        case _, ev.PlayerJoined() as joined:
            return TakeSeat(joined.seat, joined.name, joined.entropy)
        case _, ev.PlayerBack(seat):
            return ComeBack(seat)
        case _, ev.PlayerLeft(seat) | ev.PlayerAway(seat):
            return LeaveSeat(seat)
        case log.Tick(), _:
            return ClockTick()
        case log.EndedEarly(), _:
            return EndEarly()
    raise CannotStore(f"a record has no input for the entry {type(entry).__name__}")


def _claims(steps: list[RecordedStep]) -> list[Claim]:
    offers: list[Claim] = []
    deal = 0
    for step in steps:
        for event in step.events:
            if type(event) is ev.WindowOpened:
                offers.append(Claim(deal, step.seq, event.card, []))
            elif type(event) is ev.MayIClaimed:
                offers[-1].arrivals.append(Arrival(event.seat, step.at))
            elif type(event) is ev.MayIGranted:
                offers[-1].granted = event.seat
            elif type(event) is ev.DealStarted:
                deal = event.deal
    return [offer for offer in offers if offer.arrivals]
