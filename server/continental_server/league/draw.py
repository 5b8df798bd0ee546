"""Seats one round of a tournament. It does no I/O."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, product

# To avoid a repeat, a player is moved at most about this many tables from where their standing puts them.
REACH = 8
# Bounds the work in a long tournament, where repeats cannot all be avoided.
MOST_PASSES = 12


def draw_round(
    ranked: Sequence[str], earlier: Iterable[Sequence[str | None]], seats: int, seed: int
) -> list[list[str | None]]:
    """The tables, best first, each by seat and with None for a house bot. `earlier` are all earlier rounds' tables.

    Spare seats are spread over the last tables. Players change tables only where that makes fewer meet again.
    """
    count = -(-len(ranked) // seats)
    small, larger = divmod(len(ranked), count)
    players = iter(ranked)
    tables = [[next(players) for _ in range(small + (number < larger))] for number in range(count)]
    met = Counter(pair for table in earlier for pair in permutations(filter(None, table), 2))
    for _ in range(MOST_PASSES):
        if not sum(_spare_a_repeat(tables, number, met) for number in range(count)):
            break
    chance = random.Random(seed)
    return [chance.sample([*table, *[None] * (seats - len(table))], seats) for table in tables]


def _spare_a_repeat(tables: list[list[str]], number: int, met: Counter[tuple[str, str]]) -> bool:
    """Swaps one of this table's players with one from the nearest table where that helps."""

    def repeats(player: str, table: list[str], without: str) -> int:
        return sum(met[player, other] for other in table if other != without)

    here = tables[number]
    if not any(met[pair] for pair in combinations(here, 2)):
        return False
    for near in (number + sign * distance for distance in range(1, REACH + 1) for sign in (1, -1)):
        there = tables[near] if 0 <= near < len(tables) else []
        # The players who stand nearest to the other table are tried first.
        for ours, theirs in product(here[::-1], there) if near > number else product(here, there[::-1]):
            now = repeats(ours, here, ours) + repeats(theirs, there, theirs)
            if repeats(theirs, here, ours) + repeats(ours, there, theirs) < now:
                here[here.index(ours)], there[there.index(theirs)] = theirs, ours
                return True
    return False
