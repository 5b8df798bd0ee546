"""The heartbeat by which nodes know which of them can serve their players."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Collection

from continental_server.store.redis import Redis, Unavailable, load_scripts, slot_of
from continental_server.store.table_log import NODE

BEAT_SECONDS, RETRY_SECONDS = 1.5, 0.2
# A node that has missed its beats for this long is in trouble, and after this long it has sent its players away.
SILENT_SECONDS, GONE_SECONDS = 4, 15
# Longer than a likely step of the clock, during which the nodes disagree on the time.
FORGET_SECONDS = 7 * 24 * 60 * 60

_BEATS = b"continental:{nodes}:beats"

_SCRIPTS = load_scripts(__file__, FORGET_SECONDS=FORGET_SECONDS)


class Heartbeat:
    """Writes this node's beat and reads the others'. `on_tick` is called each time that they have been read.

    What was heard is kept by this process's own clock, so that a step of Redis's makes no node seem gone.
    """

    def __init__(self, redis: Redis) -> None:
        self.on_tick: list[Callable[[], None]] = []
        self._redis = redis
        self._slot = slot_of(_BEATS)
        self._beaten_at = -math.inf  # by Redis's clock
        self._heard_at: dict[bytes, float] = {}
        self._listening_since = time.monotonic()
        self._beat, self._listen = _shared(self._write_beat), _shared(self._read_beats)

    @property
    def knows_who_is_gone(self) -> bool:
        """Until it has listened for long enough, a node that seems gone may only have missed the same Redis."""
        return time.monotonic() - self._listening_since >= GONE_SECONDS

    async def tick(self, in_use: bool) -> float | None:
        """For `repeat`, every `BEAT_SECONDS`. A node that is not in use has no need to beat."""
        try:
            await asyncio.gather(self._listen(), *([self._beat()] if in_use else []))
        except Unavailable:
            self._listening_since = time.monotonic()
            return RETRY_SECONDS
        for callback in self.on_tick:
            callback()
        return None

    async def beat_if_due(self) -> None:
        """Before this node names itself in Redis. After a step of the clock its last beat would make it seem gone."""
        if abs(self._redis.now(self._slot) - self._beaten_at) > BEAT_SECONDS * 1000:
            await self._beat()

    async def silence(self, nodes: Collection[bytes]) -> dict[bytes, float]:
        """The seconds since each one's last beat, or since an earlier one that shows that it is not silent."""
        if any(self.since_heard(node) >= SILENT_SECONDS for node in nodes):
            await self._listen()
        return {node: self.since_heard(node) for node in nodes}

    def since_heard(self, node: bytes) -> float:
        return time.monotonic() - self._heard_at.get(node, -math.inf)

    def some_node_failed(self) -> bool:
        return any(SILENT_SECONDS <= self.since_heard(node) < 40 for node in self._heard_at)

    async def _write_beat(self) -> None:
        now = self._redis.now(self._slot)
        await self._redis.evaluate(_SCRIPTS["beat"], (_BEATS,), now, NODE)
        self._beaten_at = now

    async def _read_beats(self) -> None:
        now, span = self._redis.now(self._slot), GONE_SECONDS * 1000
        beats = await self._redis.call("ZRANGEBYSCORE", _BEATS, now - span, now + span, "WITHSCORES")
        now, own_now = self._redis.now(self._slot), time.monotonic()
        for node, beat in zip(beats[::2], beats[1::2], strict=True):
            self._heard_at[node] = max(self._heard_at.get(node, -math.inf), own_now - abs(now - float(beat)) / 1000)


def _shared(request: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
    """All who ask in one turn of the loop share a request, since after a crash every table asks."""
    pending: asyncio.Task[str | None] | None = None

    async def attempt() -> str | None:
        nonlocal pending
        pending = None
        try:
            await request()
        except Unavailable as failure:
            return str(failure)
        return None

    async def ask() -> None:
        nonlocal pending
        pending = pending or asyncio.create_task(attempt())
        if failure := await asyncio.shield(pending):
            raise Unavailable(failure)

    return ask
