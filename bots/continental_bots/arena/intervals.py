"""95% intervals for the mean of games that come in sets. Games of one set share cards, so only sets are independent."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import TypeAlias

Sets: TypeAlias = Sequence[Sequence[float]]

_Z = NormalDist().inv_cdf(0.975)
_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def mean(sets: Sets) -> float:
    return sum(map(sum, sets)) / sum(map(len, sets))


def margin(sets: Sets) -> float | None:
    """Half the interval's width, from the spread between sets. One set has no spread to go by."""
    if len(sets) < 2:
        return None
    centre, games = mean(sets), sum(map(len, sets))
    squares = sum((sum(values) - centre * len(values)) ** 2 for values in sets)
    return _student(len(sets) - 1) * sqrt(squares * len(sets) / (len(sets) - 1)) / games


def share_interval(sets: Sets) -> tuple[float, float]:
    """For values from 0 to 1: Wilson's interval, for as many independent games as the sets are worth.

    That is at least one a set, and at most one a game, so sets that all agree do not shrink it to a point.
    """
    share, half_width, games = mean(sets), margin(sets), sum(map(len, sets))
    worth = float(len(sets))
    if half_width is not None and 0 < share < 1:
        worth = max(worth, min(games, share * (1 - share) * (_Z / half_width) ** 2) if half_width else games)
    pull = _Z**2 / worth
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    # Rounding must not leave a share of exactly 0 or 1 outside.
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))


def _student(degrees: int) -> float:
    """The 97.5th percentile of Student's t; from five degrees on, by a series that is within 0.6%."""
    series = _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)
    return _FEW_DEGREES.get(degrees, series)
