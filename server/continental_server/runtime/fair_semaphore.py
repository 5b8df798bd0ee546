"""A semaphore that is fair between those who ask, however often each of them does."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class FairSemaphore:
    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._waiting: dict[Hashable, deque[asyncio.Event]] = {}

    @asynccontextmanager
    async def take(self, asker: Hashable) -> AsyncIterator[None]:
        """Waiters are only ever cancelled when the node stops, so a cancelled one's turn is not passed on."""
        if self._free:
            self._free -= 1
        else:
            self._waiting.setdefault(asker, deque()).append(turn := asyncio.Event())
            await turn.wait()
        try:
            yield
        finally:
            self._pass_on()

    def _pass_on(self) -> None:
        if not self._waiting:
            self._free += 1
            return
        asker = next(iter(self._waiting))
        queue = self._waiting.pop(asker)
        queue.popleft().set()
        if queue:
            self._waiting[asker] = queue
