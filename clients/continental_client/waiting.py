"""Two ways of waiting for a server."""

import asyncio
import random
from collections.abc import Iterator

FIRST_DELAY = 0.05
LONGEST_DELAY = 3.0


def backoff() -> Iterator[float]:
    """Seconds to wait, doubling, and spread so that the clients of a restarted server do not come all at once."""
    delay = FIRST_DELAY
    while True:
        yield random.uniform(delay / 2, delay)
        delay = min(delay * 2, LONGEST_DELAY)


class Gate:
    """Holds commands back while it is shut. Once it has failed, it raises for everyone who waits or comes."""

    def __init__(self) -> None:
        self.failure: Exception | None = None
        self._passable = asyncio.Event()

    @property
    def is_open(self) -> bool:
        return self._passable.is_set() and not self.failure

    def open(self) -> None:
        self._passable.set()

    def shut(self) -> None:
        if not self.failure:
            self._passable.clear()

    def fail(self, failure: Exception) -> None:
        self.failure = self.failure or failure
        self._passable.set()

    async def wait(self) -> None:
        while not self._passable.is_set():  # it may have shut again before this task's turn came
            await self._passable.wait()
        if self.failure:
            raise self.failure
