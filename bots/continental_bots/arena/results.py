"""What the games of a match add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import NamedTuple

from continental_bots.arena import intervals
from continental_bots.arena.match import Match
from continental_bots.bot import BadSpec, BotFailure
from continental_bots.simulator import GameResult

_BUCKET = 1.05  # times are counted in steps of 5%, so a long match needs no more memory for them


@dataclass(frozen=True)
class Fault:
    """How a bot spoilt a game. A lasting fault would spoil every game, and one that `is_limit` may have cost time."""

    bot: int
    seat: int
    problem: str
    details: str = ""
    deal: int | None = None
    is_lasting: bool = False
    is_limit: bool = False

    @classmethod
    def of_loading(cls, bot: int, seat: int, error: BadSpec | BotFailure) -> "Fault":
        if isinstance(error, BadSpec):
            return cls(bot, seat, f"could not be loaded: {error}", is_lasting=True)
        return cls(bot, seat, error.problem, error.details, is_lasting=True)

    def headline(self, match: Match, game: int) -> str:
        where = f"game {game + 1}{f', deal {self.deal}' if self.deal else ''}"
        return f"{where}: {match.specs[self.bot]} in seat {self.seat} {self.problem}"


@dataclass(frozen=True)
class Outcome:
    """One game, by seat, as it was played. `gone_out` is the number of its deals in which somebody went out.

    `late` counts the answers that missed the ladder's clocks, and is empty if there were none.
    """

    game: int
    totals: list[int]
    winners: list[int]
    gone_out: int
    times: list[dict[int, int]]
    faults: Sequence[Fault] = ()
    late: Sequence[int] = ()

    @classmethod
    def of(cls, game: int, result: GameResult, faults: Sequence[Fault] = ()) -> "Outcome":
        times = [dict(Counter(ceil(log(max(spent, 1e-7), _BUCKET)) for spent in seat)) for seat in result.seconds]
        gone_out = sum(deal.out is not None for deal in result.deals)
        return cls(
            game, result.totals, result.winners, gone_out, times, faults, result.late if any(result.late) else ()
        )

    def counted(self, seating: Sequence[int]) -> tuple[list[int], list[int]]:
        """The totals and winners that count. A forfeit seat gets the table's worst total, and cannot win."""
        if not self.faults:
            return self.totals, self.winners
        forfeited = {fault.bot for fault in self.faults}
        stayed = {seat: self.totals[seat] for seat, bot in enumerate(seating) if bot not in forfeited}
        totals = [stayed.get(seat, max(self.totals)) for seat in range(len(seating))]
        return totals, winners_among(stayed)


def winners_among(stayed: Mapping[int, int]) -> list[int]:
    """Of a game in which a seat forfeited. Takes the other seats, each with its total."""
    return [seat for seat, total in stayed.items() if total == min(stayed.values())]


@dataclass(frozen=True)
class Standing:
    """One SPEC's figures, for each of its seats. `seats` is its mean a game, and times are seconds a decision.

    A bot that has had no game has no win rate and no score.
    """

    name: str
    games: int = 0
    seats: float = 0
    forfeits: int = 0
    wins: float = 0
    win_rate: float | None = None
    interval: tuple[float, float] = (0, 1)
    mean_score: float | None = None
    score_margin: float | None = None
    median_time: float = 0
    p99_time: float = 0
    late: int = 0

    @property
    def rank_key(self) -> tuple[bool, float, float, float]:
        """The best sorts first: by win rate, then by fewest forfeits, then by score."""
        score = self.mean_score if self.forfeits < self.games else None  # or else it is only its rivals'
        return not self.games, -(self.win_rate or 0), self.forfeits / (self.games or 1), score or 0


class Showing(NamedTuple):
    """How one bot did in one game: its seats, their share of the win, their mean total, and whether it forfeited."""

    seats: int
    wins: float
    score: float
    forfeit: bool


class Results:
    """The figures of a match so far. They do not depend on the order in which games are added."""

    def __init__(self, match: Match, outcomes: Iterable[Outcome] = ()) -> None:
        self.match = match
        self.games = 0
        self.faults: list[tuple[int, Fault]] = []
        self._gone_out = 0
        self.showings: list[dict[int, Showing]] = [{} for _ in match.specs]
        self._times: list[Counter[int]] = [Counter() for _ in match.specs]
        self._late: Counter[int] = Counter()
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._gone_out += outcome.gone_out
        self.faults += [(outcome.game, fault) for fault in outcome.faults]
        seating = self.match.seating(outcome.game)
        totals, winners = outcome.counted(seating)
        for bot in set(seating):
            seats = [seat for seat, seated in enumerate(seating) if seated == bot]
            wins = sum(seat in winners for seat in seats) / (len(winners) or 1)
            score = sum(totals[seat] for seat in seats) / len(seats)
            self.showings[bot][outcome.game] = Showing(
                len(seats), wins, score, any(fault.bot == bot for fault in outcome.faults)
            )
            for seat in seats:
                self._times[bot].update(outcome.times[seat])
                self._late[bot] += outcome.late[seat] if outcome.late else 0

    @property
    def gone_out(self) -> float:
        """The share of deals that ended with somebody going out."""
        return self._gone_out / (self.games * len(self.match.rules.contracts))

    def set_scores(self, number: int) -> list[float]:
        """For a duel: each bot's mean score in a set whose games have all been added."""
        size = self.match.set_size
        games = range(number * size, (number + 1) * size)
        return [sum(showings[game].score for game in games) / size for showings in self.showings]

    def standings(self) -> list[Standing]:
        """In the order of the SPECs."""
        return [self._standing(bot) for bot in range(len(self.match.specs))]

    def sets(self, bot: int) -> dict[int, list[Showing]]:
        """The bot's games, by the number of their set."""
        sets = defaultdict(list)
        for game, showing in sorted(self.showings[bot].items()):
            sets[self.match.set_of(game)].append(showing)
        return sets

    def _standing(self, bot: int) -> Standing:
        showings, sets = self.showings[bot], self.sets(bot)
        if not showings:
            return Standing(self.match.specs[bot])
        wins = [[showing.wins for showing in games] for games in sets.values()]
        scores = [[showing.score for showing in games for _ in range(showing.seats)] for games in sets.values()]
        seats = sum(showing.seats for showing in showings.values()) / len(showings)
        low, high = intervals.share_interval(wins)
        return Standing(
            name=self.match.specs[bot],
            games=len(showings),
            seats=seats,
            forfeits=sum(fault.bot == bot for _, fault in self.faults),
            wins=sum(map(sum, wins)),
            win_rate=intervals.mean(wins) / seats,
            interval=(low / seats, high / seats),
            mean_score=intervals.mean(scores),
            score_margin=intervals.margin(scores),
            median_time=_percentile(self._times[bot], 0.5),
            p99_time=_percentile(self._times[bot], 0.99),
            late=self._late[bot],
        )


def _percentile(times: Counter[int], share: float) -> float:
    below, wanted = 0, share * times.total()
    for bucket in sorted(times):
        below += times[bucket]
        if below >= wanted:
            return _BUCKET**bucket
    return 0.0
