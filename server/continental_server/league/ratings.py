"""The ratings' fold: what one result does to its players' ratings. It does no I/O."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import chain, permutations, product
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from continental_protocol.commands import Level
from continental_server.store.league.ratings import (
    CareerGame,
    Change,
    Rated,
    RatedVersion,
    Rating,
    VersionRating,
)
from continental_server.store.results import SHORT_ID, Result

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# Raise this with any change to what follows, and every server folds its ratings afresh.
MODEL = 2

NEWCOMER = Rating(1500, 200, 0)
NEW_VERSION_DEVIATION = 150
# With this luck in each of four seats, 400 points are odds of ten to one on finishing ahead, as in chess.
_LUCK = 87
# What a deviation gains before each game, so that a rating can follow a player who improves. A version cannot.
_DRIFT = 2
_ANCHOR_DEVIATION = 2
# For the results of release 0.2.0, which do not say how strong their house bots were.
_FIRST_ANCHORS: dict[Level, int] = {"easy": 1300, "normal": 1500, "strong": 1600, "expert": 1700}


class Estimate(NamedTuple):
    """A seat's strength, and the standard deviation of that."""

    mean: float
    deviation: float


def players_of(result: Result) -> list[Rated]:
    return [(result.rated_on, player) for player in result.players if player and result.rated_on]


def versions_of(result: Result) -> list[RatedVersion]:
    """Games that a bot played without a version count as one more of its versions."""
    seats = enumerate(result.players) if result.rated_on == "bots" else ()
    return [(player, result.version_at(seat)) for seat, player in seats if player]


def rate(ratings: dict[Rated, Rating], versions: dict[RatedVersion, VersionRating], result: Result) -> list[Change]:
    """Changes `ratings` and `versions`, in which a newcomer is missing. A house bot's strength never moves."""
    ladder, contest, outcome = result.rated_on, result.contest, result.outcome
    assert ladder and contest and outcome.places
    before: dict[int, Estimate] = {}
    for seat, (player, level) in enumerate(zip(result.players, contest.levels, strict=True)):
        if not player:
            before[seat] = Estimate((contest.strengths or _FIRST_ANCHORS)[level or "normal"], _ANCHOR_DEVIATION)
        elif seat not in outcome.unrated:
            version = result.version_at(seat)
            before[seat] = _prior(ratings.get((ladder, player), NEWCOMER), version, versions.get((player, version)))
    after = update(list(before.values()), [outcome.places[seat] for seat in before])
    changes = []
    for (seat, old), (mean, deviation) in zip(before.items(), after, strict=True):
        if player := result.players[seat]:
            mean, version = mean if _may_gain(result, seat) else min(mean, old.mean), result.version_at(seat)
            games = ratings.get((ladder, player), NEWCOMER).games + 1
            rating = ratings[ladder, player] = Rating(mean, deviation, games)
            shown, change = round(mean), round(mean) - round(old.mean)
            game = CareerGame(games, result.table[:SHORT_ID], result.at, shown, round(deviation), change)
            its = None
            if ladder == "bots":
                played = earlier.games if (earlier := versions.get((player, version))) else 0
                its = versions[player, version] = VersionRating(version, mean, deviation, played + 1, result.at)
            changes.append(Change((ladder, player), rating, game, its))
    return changes


def update(before: Sequence[Estimate], places: Sequence[int]) -> list[Estimate]:
    """A tie counts as the mean of the orders that would break it. Each release of openskill has its own way."""
    if len(before) < 2:
        return list(before)
    tied = [[seat for seat, its in enumerate(places) if its == place] for place in sorted(set(places))]
    rated = []
    for groups in product(*map(permutations, tied)):
        order = list(chain(*groups))
        teams = model().rate([[model().rating(*before[seat])] for seat in order])
        rated.append({seat: team[0] for seat, team in zip(order, teams, strict=True)})
    return [
        Estimate(fmean(one[seat].mu for one in rated), fmean(one[seat].sigma for one in rated))
        for seat in range(len(before))
    ]


def _prior(rating: Rating, version: str | None, its: VersionRating | None) -> Estimate:
    if version is None:
        return Estimate(rating.mean, math.hypot(rating.deviation, _DRIFT))
    if its:
        return Estimate(its.mean, its.deviation)
    return Estimate(rating.mean, max(rating.deviation, NEW_VERSION_DEVIATION))


def _may_gain(result: Result, seat: int) -> bool:
    """Two who forfeit share the last place, by which the weaker could otherwise gain.

    Release 0.2.0 did not store how much of a seat's game a house bot had played, but only that it had finished it.
    """
    assert result.contest
    return seat not in result.contest.forfeits and (result.contest.reasons is not None or seat not in result.away)


@cache
def model() -> "PlackettLuce":
    """The first call imports openskill, which takes a while."""
    from openskill.models import PlackettLuce

    # By default openskill holds the deviation back from shrinking, and it would overstate the uncertainty.
    return PlackettLuce(NEWCOMER.mean, NEWCOMER.deviation, beta=_LUCK, tau=0, gamma=lambda *_: 1)
