"""A test that may be consulted after every set: is the first bot better, worse, or within a margin of the second?

It keeps a confidence sequence for the mean gain: an interval that holds the true value after all sets at once, with
95% probability. This one inverts the t-test's likelihood ratio, mixed over a normal prior on the effect size.
"""

from math import inf, sqrt
from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal["better", "worse", "within_margin", "undecided"]

ERROR_RATE = 0.05
MOST_FORFEITS = 0.05
_PRIOR_SETS = 10  # the prior's precision: it is tuned for gains that take tens to hundreds of sets to show


class SequentialTest:
    """Takes the paired scores of whole sets, in the order of their numbers. Gains are in points a game."""

    def __init__(self, margin: float) -> None:
        self.margin = margin
        self.sets = 0
        self.gain = 0.0
        self.forfeits = 0.0
        self._squares = 0.0
        self._score = 0.0

    def add(self, first: float, second: float, forfeits: float = 0) -> None:
        """Takes the two bots' mean scores in one set, where lower is better, and its share of forfeited games."""
        gain = second - first
        self.sets += 1
        self.forfeits += (forfeits - self.forfeits) / self.sets
        step = gain - self.gain
        self.gain += step / self.sets
        self._squares += step * (gain - self.gain)
        self._score += ((abs(first) + abs(second)) / 2 - self._score) / self.sets

    @property
    def interval(self) -> tuple[float, float]:
        sets = self.sets
        if not sets:
            return -inf, inf
        weight = sets + _PRIOR_SETS
        ratio = (ERROR_RATE**2 * _PRIOR_SETS / weight) ** (1 / sets)
        if ratio * weight <= _PRIOR_SETS:
            return -inf, inf
        # Two versions of a bot may play most sets alike. One imagined set, in which they differ by a whole game's
        # score, keeps a run of ties from passing as proof that they never differ.
        variance = (self._squares + self._score**2) / sets
        reach = sqrt(variance * (1 - ratio) * weight / (ratio * weight - _PRIOR_SETS))
        return self.gain - reach, self.gain + reach

    @property
    def verdict(self) -> Verdict:
        low, high = self.interval
        if low > 0:
            return "better"
        if high < 0:
            return "worse"
        # A forfeit copies another seat's score, so many of them make any two bots look alike.
        return "within_margin" if self.is_over and self.forfeits <= MOST_FORFEITS else "undecided"

    @property
    def is_over(self) -> bool:
        """Whether more games would tell no more."""
        low, high = self.interval
        return low > 0 or high < 0 or (-self.margin < low and high < self.margin)
