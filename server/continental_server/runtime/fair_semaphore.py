"""A semaphore that is fair between those who ask, however often each of them does."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import TypeAlias

# A group that has asked within this time still counts as wanting its share.
RECENT_SECONDS = 1.0

_Queues: TypeAlias = dict[Hashable, deque[asyncio.Event]]


class FairSemaphore:
    """Groups take turns, and so do the members of each group.

    While several groups are asking, none holds more than its share of half the places. So one that asks now and then
    finds a place free, and does not queue behind one that never stops.
    """

    def __init__(self, places: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._places = places
        self._clock = clock
        self._held = Counter[Hashable]()
        self._waiting: dict[Hashable, _Queues] = {}
        self._asked_at: dict[Hashable, float] = {}  # oldest first

    @asynccontextmanager
    async def take(self, group: Hashable, member: Hashable = None) -> AsyncIterator[None]:
        """Waiters are only ever cancelled when the node stops, so a cancelled one's turn is not passed on."""
        self._asked_at.pop(group, None)
        self._asked_at[group] = self._clock()
        self._waiting.setdefault(group, {}).setdefault(member, deque()).append(turn := asyncio.Event())
        self._hand_out()
        await turn.wait()
        try:
            yield
        finally:
            self._held -= Counter([group])
            self._hand_out()

    def _hand_out(self) -> None:
        share = self._share()
        while self._held.total() < self._places:
            for group in self._waiting:
                if self._held[group] < share:
                    break
            else:
                return
            members = self._waiting.pop(group)
            queue = members.pop(member := next(iter(members)))
            queue.popleft().set()
            self._held[group] += 1
            if queue:
                members[member] = queue
            if members:
                self._waiting[group] = members

    def _share(self) -> int:
        asked_at, since = self._asked_at, self._clock() - RECENT_SECONDS
        while asked_at and asked_at[oldest := next(iter(asked_at))] < since:
            del asked_at[oldest]
        return max(1, self._places // (2 * len(asked_at))) if len(asked_at) > 1 else self._places
