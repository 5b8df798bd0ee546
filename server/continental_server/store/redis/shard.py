"""One master: a connection for commands, one for pub/sub, and the master's clock."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from continental_server.store.redis.link import CONNECT_SECONDS, Link, Subscriber, Unavailable, failure_at, ignore
from continental_server.store.redis.topology import read_info
from continental_server.store.redis.url import Address, Target

BEAT_SECONDS = 0.5
SILENT_BEATS = 6


class Shard:
    def __init__(
        self, address: Address, on_message: Callable[[bytes, bytes], None], on_lost: Callable[[], None]
    ) -> None:
        self.address = address
        self.commands = Link()
        self.subscriber = Subscriber(on_message)
        self._on_message = on_message
        self._on_lost = on_lost
        self._offsets: deque[float] = deque(maxlen=8)
        self._offset = time.time() - time.monotonic()
        self._last_answer = time.monotonic()

    @property
    def healthy(self) -> bool:
        return self.commands.alive and self.subscriber.alive

    def now(self) -> int:
        """The master's clock in milliseconds. It errs behind, so a timer set by it is not early."""
        return int((time.monotonic() + self._offset) * 1000)

    def silent_for(self) -> float:
        """Seconds since a beat was last answered: long when Redis has stalled, or this process has."""
        return time.monotonic() - self._last_answer

    async def mend(self, target: Target, on_commands: Callable[[], None]) -> None:
        """Opens whichever connection is closed. `on_commands` is the first to use a new one for commands."""
        if not self.commands.alive:
            link = Link()
            await link.connect(self.address, target.tls, target.login, target.db)
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    await read_info(link)
                    self._offsets.clear()
                    self._set_clock(await link.call("TIME"))
            except (TimeoutError, Unavailable) as error:
                link.close()
                raise failure_at(self.address, error) from None
            link.on_lost, self.commands = self._on_lost, link
            on_commands()
        if not self.subscriber.alive:
            subscriber = Subscriber(self._on_message)
            await subscriber.connect(self.address, target.tls, target.login)
            subscriber.on_lost, self.subscriber = self._on_lost, subscriber

    def beat(self) -> None:
        self.commands.close_if_silent(SILENT_BEATS)
        self.subscriber.close_if_silent(SILENT_BEATS)
        self.commands.send(("TIME",), self._set_clock)
        self.subscriber.send(("PING",), ignore)

    def close(self) -> None:
        self.commands.close()
        self.subscriber.close()

    def _set_clock(self, reply: Any) -> None:
        if not isinstance(reply, Unavailable):
            self._last_answer = time.monotonic()
            # A reply is always old by some delay, so the highest recent offset is the truest.
            self._offsets.append(int(reply[0]) + int(reply[1]) / 1e6 - self._last_answer)
            self._offset = max(self._offsets)
