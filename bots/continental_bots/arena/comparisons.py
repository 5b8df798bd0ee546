"""How the bots of a match compare, two at a time."""

from typing import NamedTuple

from continental_bots.arena import intervals
from continental_bots.arena.results import Results

FEWEST_SETS = 5  # with fewer, the spread between sets is itself a guess


class HeadToHead(NamedTuple):
    """Of the `games` in which two bots sat at one table, the first finished `ahead` in so many. A tie is a half."""

    games: int
    ahead: float


def head_to_head(results: Results, first: int, second: int) -> HeadToHead:
    """A bot that forfeits finishes behind any that does not."""
    one, other = results.showings[first], results.showings[second]
    pairs = [
        ((own.forfeit, own.score), (other[game].forfeit, other[game].score))
        for game, own in one.items()
        if game in other
    ]
    return HeadToHead(len(pairs), sum((own < rival) + (own == rival) / 2 for own, rival in pairs))


def is_ahead(results: Results, first: int, second: int) -> bool:
    """Whether the 95% interval of the first bot's lead in win rate, on the same cards, lies above zero."""
    one, other = _win_rates_by_set(results, first), _win_rates_by_set(results, second)
    leads = [[one[number] - other[number]] for number in one if number in other]
    return len(leads) >= FEWEST_SETS and intervals.mean(leads) > (intervals.margin(leads) or 0)


def _win_rates_by_set(results: Results, bot: int) -> dict[int, float]:
    return {
        number: sum(showing.wins for showing in games) / sum(showing.seats for showing in games)
        for number, games in results.sets(bot).items()
    }
