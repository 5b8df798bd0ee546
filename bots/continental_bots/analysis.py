"""Adds up many records, to show where a bot does worse than those who sat at the same tables."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

import msgspec
from msgspec import Struct

from continental_bots.arena.match import unmarked
from continental_bots.arena.results import winners_among
from continental_rules.ruleset import Contract
from continental_table.formats.record import NEWEST
from continental_table.record import FORMAT, RecordedPlayer, encode_record
from continental_table.verify import verify

# A report makes dozens of comparisons, so a gap must be of this many standard errors, over this many deals.
CLEAR_GAP, FEWEST_DEALS = 3.0, 20


class Figures(NamedTuple):
    """One seat's deal, or the mean of many. `points` are those that it was caught with, less any bonus."""

    points: float | None
    never_down: float | None
    turns_to_lay_down: float | None
    points_when_down: float | None
    went_out: float | None
    claims_won: float | None
    claims_lost: float | None


class _Event(Struct, gc=False):
    """The few fields that count here. Reading no others makes this many times as fast as `verify`."""

    type: str
    seat: int | None = None
    out: int | None = None
    contract: Contract | None = None
    points: list[int] = []


class _Step(Struct, gc=False):
    events: list[_Event]


class _Record(Struct):
    format: str
    version: int
    table: str
    practice: bool
    players: list[RecordedPlayer]
    steps: list[_Step]
    scores: list[list[int]]
    totals: list[int]
    winners: list[int]
    digest: str


class _Deal(NamedTuple):
    """`seats` lacks those that a house bot stood in for."""

    number: int
    contract: str
    seats: dict[int, Figures]


@dataclass
class _Mean:
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value * value

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def is_clearly_not_zero(self) -> bool:
        if self.count < FEWEST_DEALS:
            return False
        variance = max(0, self.squares - self.total**2 / self.count) / (self.count - 1)
        return abs(self.total / self.count) > CLEAR_GAP * sqrt(variance / self.count)


class Comparison:
    """A bot's figures over some deals, beside those of its rivals in the same deals."""

    def __init__(self) -> None:
        self.deals = 0
        self._own, self._rivals, self._gaps = ([_Mean() for _ in Figures._fields] for _ in range(3))

    def add(self, own: list[Figures], rivals: list[Figures]) -> None:
        """Takes the seats of one deal."""
        self.deals += 1
        for index, means in enumerate(zip(self._own, self._rivals, self._gaps, strict=True)):
            sides = [[value for seat in seats if (value := seat[index]) is not None] for seats in (own, rivals)]
            for mean, values in zip(means, sides, strict=False):
                for value in values:
                    mean.add(value)
            if all(sides):
                means[2].add(sum(sides[0]) / len(sides[0]) - sum(sides[1]) / len(sides[1]))

    @property
    def own(self) -> Figures:
        return Figures(*(mean.value for mean in self._own))

    @property
    def rivals(self) -> Figures:
        return Figures(*(mean.value for mean in self._rivals))

    @property
    def clear_gaps(self) -> dict[str, float]:
        """For each figure that differs by more than chance, how far the bot's is above its rivals'."""
        gaps = zip(Figures._fields, self._gaps, strict=True)
        return {name: gap.total / gap.count for name, gap in gaps if gap.is_clearly_not_zero}


@dataclass
class Profile:
    """All that is known of one name. `deals` are by number and contract, and `wins` count for each of its `seats`."""

    name: str
    is_house_bot: bool
    games: int = 0
    seats: int = 0
    wins: float = 0
    deals_left_out: int = 0
    overall: Comparison = field(default_factory=Comparison)
    deals: defaultdict[tuple[int, str], Comparison] = field(default_factory=lambda: defaultdict(Comparison))


class Analysis:
    """Keeps sums, and of each game only a mark by which it is not counted twice."""

    def __init__(self) -> None:
        self.profiles: dict[str, Profile] = {}
        self._seen: set[int] = set()

    @property
    def games(self) -> int:
        return len(self._seen)

    def add(self, data: bytes) -> None:
        """Takes a record's file on trust, if it is spelt as it was written. Raises `BadRecord`."""
        try:
            record, deals, winners = _read(data)
        except (msgspec.MsgspecError, ValueError, LookupError, RecursionError):
            record, deals, winners = _read(encode_record(verify(data)))
        if hash(record.digest) in self._seen:
            return
        self._seen.add(hash(record.digest))
        names = seat_names(record.table, record.practice, record.players)
        for name in dict.fromkeys(names):
            seats = [seat for seat, other in enumerate(names) if other == name]
            if not (profile := self.profiles.get(name)):
                profile = self.profiles[name] = Profile(name, record.players[seats[0]].bot)
            profile.games += 1
            profile.seats += len(seats)
            profile.wins += sum(seat in winners for seat in seats) / (len(winners) or 1)
            for deal in deals:
                if not (own := [deal.seats[seat] for seat in seats if seat in deal.seats]):
                    profile.deals_left_out += 1
                    continue
                rivals = [figures for seat, figures in deal.seats.items() if seat not in seats]
                profile.overall.add(own, rivals)
                profile.deals[deal.number, deal.contract].add(own, rivals)


def _read(data: bytes) -> tuple[_Record, list[_Deal], list[int]]:
    """The record, its deals, and who won of those that no house bot finished for. Raises for anything unexpected."""
    record = msgspec.json.decode(data, type=_Record)
    deals: list[_Deal] = []
    away: set[int | None] = set()
    covered: set[int | None] = set()
    counts: defaultdict[str, Counter[int | None]] = defaultdict(Counter)
    down_after: dict[int | None, int] = {}
    contract = ""
    for event in (event for step in record.steps for event in step.events):
        match event.type:
            case "deal_started":
                contract, covered, down_after = str(event.contract), set(away), {}
                counts.clear()
            case "turn_started" | "may_i_claimed" | "may_i_granted":
                counts[event.type][event.seat] += 1
            case "laid_down":
                down_after[event.seat] = counts["turn_started"][event.seat]
            case "player_away":
                away.add(event.seat)
                covered.add(event.seat)
            case "player_back" | "player_joined":
                away.discard(event.seat)
            case "deal_ended":
                seats = {}
                for seat in set(range(len(record.players))) - covered:
                    points, turns, won = event.points[seat], down_after.get(seat), counts["may_i_granted"][seat]
                    lost, when_down = counts["may_i_claimed"][seat] - won, None if turns is None else points
                    seats[seat] = Figures(points, turns is None, turns, when_down, seat == event.out, won, lost)
                if event.points != record.scores[len(deals)]:
                    raise ValueError("its scores differ")
                deals.append(_Deal(len(deals) + 1, contract, seats))
    if record.format != FORMAT or record.version > NEWEST or len(deals) != len(record.scores) or not record.winners:
        raise ValueError("not a record that this version wrote")
    stayed = {seat: total for seat, total in enumerate(record.totals) if seat not in away}
    return record, deals, winners_among(stayed) if away else record.winners


def seat_names(table: str, is_practice: bool, players: list[RecordedPlayer]) -> list[str]:
    """A house bot goes by its level. The arena's marks for a forfeit, and for a bot in several seats, are taken off."""
    names = [player.level or player.name for player in players]
    return unmarked(names) if is_practice and re.fullmatch(r"game-\d+", table) else names
