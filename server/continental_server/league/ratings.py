"""The ratings' fold: what one result does to its players' ratings. It does no I/O."""

from functools import cache
from typing import TYPE_CHECKING

from continental_protocol.commands import Level
from continental_protocol.result import places_of
from continental_server.store.league.ratings import CareerGame, Change, Rated, Rating
from continental_server.store.results import SHORT_ID, Result

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# Raise this with any change to what follows, and every server folds its ratings afresh.
MODEL = 1

# docs/play/league.md derives these from the arena's win rates.
ANCHORS: dict[Level, int] = {"easy": 1300, "normal": 1500, "strong": 1600, "expert": 1700}
NEWCOMER = Rating(1500, 200, 0)
PROVISIONAL_DEVIATION = 75
# With this luck in each of four seats, 400 points are odds of ten to one on finishing ahead, as in chess.
_LUCK = 87
# What a deviation gains before each game, so that a rating can follow a player who improves.
_DRIFT = 2


def is_provisional(rating: Rating) -> bool:
    return rating.deviation > PROVISIONAL_DEVIATION


def nearest_level(rating: float) -> Level:
    return min(ANCHORS, key=lambda level: abs(ANCHORS[level] - rating))


def players_of(result: Result) -> list[Rated]:
    return [(result.rated_on, player) for player in result.players if player and result.rated_on]


def rate(ratings: dict[Rated, Rating], result: Result) -> list[Change]:
    """Changes `ratings`, in which a newcomer is missing. A house bot counts with its anchor, which never moves."""
    ladder, contest = result.rated_on, result.contest
    assert ladder and contest
    before = [
        ratings.get((ladder, player), NEWCOMER) if player else Rating(ANCHORS[level or "normal"], 0, 0)
        for player, level in zip(result.players, contest.levels, strict=True)
    ]
    teams = [[model().rating(rating.mean, rating.deviation)] for rating in before]
    after = model().rate(teams, ranks=[float(place) for place in places_of(result.totals, (), contest.forfeits)])
    changes = []
    for seat, (player, old, (new,)) in enumerate(zip(result.players, before, after, strict=True)):
        if player:
            # Two who forfeit share the last place, by which the weaker could otherwise gain.
            mean = min(new.mu, old.mean) if seat in contest.forfeits else new.mu
            rating = ratings[ladder, player] = Rating(mean, new.sigma, old.games + 1)
            shown, change = round(mean), round(mean) - round(old.mean)
            game = CareerGame(rating.games, result.table[:SHORT_ID], result.at, shown, round(new.sigma), change)
            changes.append(Change((ladder, player), rating, game))
    return changes


@cache
def model() -> "PlackettLuce":
    """The first call imports openskill, which takes a while."""
    from openskill.models import PlackettLuce

    # By default openskill holds the deviation back from shrinking, and it would overstate the uncertainty.
    return PlackettLuce(NEWCOMER.mean, NEWCOMER.deviation, beta=_LUCK, tau=_DRIFT, gamma=lambda *_: 1)
