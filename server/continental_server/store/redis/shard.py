"""One master: the connections to it, and its clock."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from continental_server.runtime.metrics import Disturbance
from continental_server.store.redis.clock import RemoteClock
from continental_server.store.redis.failures import CLOSED, ReplyError, Unavailable, failure_at
from continental_server.store.redis.link import Link, Subscriber, ignore
from continental_server.store.redis.topology import require_master
from continental_server.store.redis.url import TIMEOUT_SECONDS, Endpoint, Target

BEAT_SECONDS = 0.5
SILENT_BEATS = 6
STALL_SECONDS = 2

logger = logging.getLogger(__name__)


class ShardListener(Protocol):
    """Hears what happens at a shard."""

    def on_message(self, source: Subscriber, channel: bytes, message: bytes) -> None: ...

    def on_connected(self) -> None:
        """A link is new, and nothing has been sent on it yet."""

    def on_outage(self, shard: "Shard", reason: Disturbance) -> None:
        """The links held, but time has jumped: Redis or this process stalled, or Redis's clock stepped."""


class Shard:
    """The two links to one master. Its owner calls `beat` regularly, and `connect` again after `on_lost`."""

    def __init__(
        self, target: Target, endpoint: Endpoint, listener: ShardListener, on_lost: Callable[[], None]
    ) -> None:
        self.endpoint = endpoint
        self.clock = RemoteClock()
        self.commands = Link(endpoint)
        self.subscriber = Subscriber(endpoint, listener.on_message)
        self._target = target
        self._listener = listener
        self._on_lost = on_lost
        self._answered_at = time.monotonic()
        self._stalled = False
        self._connecting: asyncio.Task[Unavailable | None] | None = None
        self._stopped = False

    @property
    def healthy(self) -> bool:
        return self.commands.alive and self.subscriber.alive

    def down_for(self) -> float:
        """Seconds since a beat was last answered, or 0 while all is well."""
        silent = time.monotonic() - self._answered_at
        return silent if silent > STALL_SECONDS or not self.commands.alive else 0.0

    async def connect(self) -> Unavailable | None:
        """Opens whichever link is closed, or gives the reason why not. Callers at the same time share one attempt."""
        if not self._connecting or self._connecting.done():
            if self._stopped:
                return Unavailable(f"{self.endpoint}: {CLOSED}")
            self._connecting = asyncio.create_task(self._connect())
        attempt = self._connecting
        await asyncio.wait([attempt])
        return Unavailable(f"{self.endpoint}: {CLOSED}") if attempt.cancelled() else attempt.result()

    def beat(self) -> None:
        """Reads the clock, and finds out whether the master still answers."""
        self.commands.close_if_silent(SILENT_BEATS)
        self.subscriber.close_if_silent(SILENT_BEATS)
        self.commands.send(("TIME",), partial(self._beat_answered, time.monotonic()))
        self.subscriber.send(("PING",), ignore)
        self._tell_of_stall()

    async def check(self) -> None:
        """A beat out of turn, which raises `Unavailable` unless the master answers."""
        self._beat_answered(time.monotonic(), await self.commands.call("TIME"))

    def stop(self) -> None:
        """Fails every command that is unanswered, and all later ones."""
        self._stopped = True
        if self._connecting:
            self._connecting.cancel()
        self.commands.close()
        self.subscriber.close()

    async def _connect(self) -> Unavailable | None:
        try:
            if not self.commands.alive:
                self._read_clock(*await self._open(link := Link(self.endpoint)))
                self.commands = link
                self._listener.on_connected()
            if not self.subscriber.alive:
                await self._open(subscriber := Subscriber(self.endpoint, self._listener.on_message))
                self.subscriber = subscriber
                self._listener.on_connected()
        except Unavailable as failure:
            return failure
        return None

    async def _open(self, link: Link) -> tuple[float, Any]:
        """Gives the moment at which it asked for the time, and the reply."""
        try:
            require_master(await link.open(self._target))
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reading = time.monotonic(), await link.call("TIME")
        except BaseException as error:
            link.close()
            if isinstance(error, TimeoutError | ReplyError):
                raise failure_at(self.endpoint, error, logged_in=True) from None
            raise
        link.on_lost = self._on_lost
        if not link.alive:  # lost since its reply came
            raise Unavailable(f"{self.endpoint}: {CLOSED}")
        return reading

    def _tell_of_stall(self) -> None:
        """Once for each silence that is too long."""
        if not self._stalled and self.down_for() > STALL_SECONDS:
            self._stalled = True
            if self.commands.alive:
                logger.warning("Redis or this process has stalled; the tables' clocks will restart")
                self._listener.on_outage(self, "stall")

    def _beat_answered(self, asked_at: float, reply: Any) -> None:
        if isinstance(reply, Unavailable):
            return
        self._tell_of_stall()  # a process that wakes may read this answer before its next beat
        if self._read_clock(asked_at, reply):
            self._listener.on_outage(self, "clock_step")

    def _read_clock(self, asked_at: float, reply: Any) -> bool:
        """Says whether it has stepped."""
        self._answered_at, self._stalled = time.monotonic(), False
        step = self.clock.observe(int(reply[0]) + int(reply[1]) / 1e6, asked_at, self._answered_at)
        if step:
            logger.warning(
                "the clock of Redis at %s has stepped %s by %.1f s; the tables' clocks will restart",
                *(self.endpoint, "forward" if step > 0 else "back", abs(step)),
            )
        return bool(step)
