"""A finished game as one JSON file (docs/clients/records.md), made by folding its log."""

import hashlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from continental_protocol import events as ev
from continental_protocol.commands import Count, Level, SeatNumber
from continental_protocol.errors import Refused
from continental_protocol.view import Timing
from continental_rules.cards import Card
from continental_rules.ruleset import RuleSet
from continental_table import entries as log
from continental_table.formats.record import as_stored, canonical, lowest_version
from continental_table.inputs import AnyInput, input_of, plainest
from continental_table.table import Duplicate, Table
from continental_table.units import Timestamp

FORMAT = "continental-record"
HEADER_FIELDS = ("table", "created_at", "rules", "timing", "practice", "shuffle")
_SHORT_DIGEST = 16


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


class Opening(Struct):
    """The settings that a table was made with, before its host changed them."""

    rules: RuleSet
    timing: Timing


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
    hosted: bool = False
    opening: Opening | None = None


class Unfinished(ValueError):
    """A game in play has no record, which would show every hand and the secret."""


class Recorder:
    """Makes a record by folding a table. Give it every entry after the first, in order, and then call `finish`."""

    def __init__(self, table_id: str, setup: log.Created, at: Timestamp) -> None:
        self.table = Table.create(table_id, setup, at)
        self.steps: list[RecordedStep] = []
        self._created_at = at
        self._opening = Opening(setup.rules, setup.timing)
        self._running = hashlib.sha256(
            canonical([table_id, at, setup.rules, setup.timing, setup.practice, setup.secret])
        )

    def apply(self, entry: log.AnyEntry, at: Timestamp) -> RecordedStep | None:
        """As `Table.apply`."""
        entry = plainest(entry, self.table)
        step = self.table.apply(entry, at)
        if step is None:
            return None
        content = step.seq, step.at, input_of(entry, step), step.events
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
            hosted=setup.hosted,
            opening=None if self._opening == Opening(setup.rules, setup.timing) else self._opening,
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


def _claims(steps: list[RecordedStep]) -> list[Claim]:
    windows: list[Claim] = []
    deal = 0
    for step in steps:
        for event in step.events:
            if type(event) is ev.WindowOpened:
                windows.append(Claim(deal, step.seq, event.card, []))
            elif type(event) is ev.MayIClaimed:
                windows[-1].arrivals.append(Arrival(event.seat, step.at))
            elif type(event) is ev.MayIGranted:
                windows[-1].granted = event.seat
            elif type(event) is ev.DealStarted:
                deal = event.deal
    return [window for window in windows if window.arrivals]
