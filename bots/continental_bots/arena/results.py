"""What the games of a match add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, log

from continental_bots.arena import intervals
from continental_bots.arena.match import Match
from continental_bots.simulator import GameResult

_BUCKET = 1.05  # times are counted in steps of 5%, so a long match needs no more memory for them


@dataclass(frozen=True)
class Outcome:
    """One game, by seat. `gone_out` is the number of its deals in which somebody went out."""

    game: int
    totals: list[int]
    winners: list[int]
    gone_out: int
    times: list[Counter[int]]

    @classmethod
    def of(cls, game: int, result: GameResult) -> "Outcome":
        times = [Counter(ceil(log(max(spent, 1e-7), _BUCKET)) for spent in seat) for seat in result.seconds]
        return cls(game, result.totals, result.winners, sum(deal.out is not None for deal in result.deals), times)


@dataclass(frozen=True)
class Standing:
    """One SPEC's figures, for each of its seats. Times are seconds a decision."""

    name: str
    seats: int
    wins: float
    win_rate: float
    interval: tuple[float, float]
    mean_score: float
    score_margin: float | None
    median_time: float
    p99_time: float


class Results:
    def __init__(self, match: Match, outcomes: Iterable[Outcome] = ()) -> None:
        self.match = match
        self.games = 0
        self._gone_out = 0
        self._wins: list[dict[int, float]] = [{} for _ in match.specs]
        self._scores: list[dict[int, float]] = [{} for _ in match.specs]
        self._times: list[Counter[int]] = [Counter() for _ in match.specs]
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._gone_out += outcome.gone_out
        lineup = self.match.lineup
        entries = [lineup[player] for player in self.match.seating(outcome.game)]
        for entry in range(len(self.match.specs)):
            seats = [seat for seat, seated in enumerate(entries) if seated == entry]
            self._wins[entry][outcome.game] = sum(seat in outcome.winners for seat in seats) / len(outcome.winners)
            self._scores[entry][outcome.game] = sum(outcome.totals[seat] for seat in seats) / len(seats)
            for seat in seats:
                self._times[entry].update(outcome.times[seat])

    @property
    def gone_out(self) -> float:
        """The share of deals that ended with somebody going out."""
        return self._gone_out / (self.games * len(self.match.rules.contracts))

    def standings(self) -> list[Standing]:
        """In the order of the SPECs."""
        return [self._standing(entry) for entry in range(len(self.match.specs))]

    def _standing(self, entry: int) -> Standing:
        seats = self.match.lineup.count(entry)
        wins, scores = self._in_sets(self._wins[entry]), self._in_sets(self._scores[entry])
        low, high = intervals.share_interval(wins)
        return Standing(
            name=self.match.specs[entry],
            seats=seats,
            wins=sum(map(sum, wins)),
            win_rate=intervals.mean(wins) / seats,
            interval=(low / seats, high / seats),
            mean_score=intervals.mean(scores),
            score_margin=intervals.margin(scores),
            median_time=_percentile(self._times[entry], 0.5),
            p99_time=_percentile(self._times[entry], 0.99),
        )

    def _in_sets(self, by_game: dict[int, float]) -> intervals.Sets:
        """Sorted, so that no sum depends on which game finished first."""
        sets = defaultdict(list)
        for game in sorted(by_game):
            sets[self.match.set_of(game)].append(by_game[game])
        return list(sets.values())


def _percentile(times: Counter[int], share: float) -> float:
    below, wanted = 0, share * times.total()
    for bucket in sorted(times):
        below += times[bucket]
        if below >= wanted:
            return _BUCKET**bucket
    return 0.0
