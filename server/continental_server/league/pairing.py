"""Which seekers sit together. It does no I/O."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

from continental_server.store.league.seeks import Seek

# How far from a seeker's rating their rivals' may be: at first, and just before house bots would fill in.
FIRST_REACH, LAST_REACH = 100, 500
# So many neighbours in rating are looked at, which bounds the work when most of them share an address.
LOOKED_AT = 24

_place = attrgetter("rating", "since", "id")


def pair(seeks: Iterable[Seek], now: int, seats: int, fill_ms: int, per_address: float) -> Iterator[list[Seek]]:
    """Takes the seekers in turn, longest wait first, and gives each one's table, or an empty list if they wait on.

    A table is full, unless its first seeker has waited for `fill_ms`. They then take rivals of any rating.
    """
    queue = sorted(seeks, key=_place)
    seated: set[str] = set()
    for seeker in sorted(queue, key=attrgetter("since")):
        if seeker.id in seated:
            continue
        waited = abs(now - seeker.since) / fill_ms
        reach = math.inf if waited >= 1 else FIRST_REACH + (LAST_REACH - FIRST_REACH) * waited
        table = [seeker]
        for rival in _nearest(queue, seeker):
            if len(table) == seats or abs(rival.rating - seeker.rating) > reach:
                break
            if sum(other.origin == rival.origin for other in table) < per_address:
                table.append(rival)
        if len(table) < seats and waited < 1:
            table = []
        for seek in table:
            seated.add(seek.id)
            del queue[bisect_left(queue, _place(seek), key=_place)]
        yield table


def kept_apart(seeks: Collection[Seek], per_address: float) -> list[Seek]:
    """Those from an address that has more seekers than it may have seats at one table."""
    seekers = Counter(seek.origin for seek in seeks)
    return [seek for seek in seeks if seekers[seek.origin] > per_address]


def _nearest(queue: list[Seek], seeker: Seek) -> list[Seek]:
    at = bisect_left(queue, _place(seeker), key=_place)
    around = queue[max(0, at - LOOKED_AT // 2) : at] + queue[at + 1 : at + 1 + LOOKED_AT // 2]
    return sorted(around, key=lambda rival: (abs(rival.rating - seeker.rating), rival.since))
