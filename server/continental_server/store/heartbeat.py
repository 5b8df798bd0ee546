"""The heartbeat by which nodes know which of them can serve their players."""

import asyncio
import math
import secrets
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple

from continental_server.store.redis import Redis, Unavailable, load_scripts, slot_of
from continental_server.store.table_log import NODE

BEAT_SECONDS, RETRY_SECONDS = 1.5, 0.2
# A node that has missed its beats for this long is in trouble, and after this long it has sent its players away.
SILENT_SECONDS, GONE_SECONDS = 4, 15
# A node beats for this long after its last connection has gone, since those players may be about to come back.
LINGER_SECONDS = 600
# For so long it can be told when a node fell silent.
FORGET_SECONDS = 90 * 24 * 60 * 60

BEATS = b"continental:{nodes}:beats"

_SCRIPTS = load_scripts(__file__, FORGET_SECONDS=FORGET_SECONDS)


class LastBeat(NamedTuple):
    """Until when a node is known to have served, by Redis's clock, and whether it has stopped."""

    at: int
    silent: bool


class Heartbeat:
    """Writes this node's beat and reads the others'. `on_tick` is called each time that they have been read.

    What was heard is kept by this process's own clock, so that a step of Redis's makes no node seem gone.

    A node also beats under the name of its `shift`: the time for which it has served without a break. A shift that
    falls silent stays so, and its last beat says when its players were cut off. One that ends at rest is forgotten.
    """

    def __init__(self, redis: Redis) -> None:
        self.on_tick: list[Callable[[], None]] = []
        self.shift = _new_shift()
        self._redis = redis
        self._slot = slot_of(BEATS)
        self._beaten_at = -math.inf  # by Redis's clock
        self._served_at: float | None = None  # the same by this process's, within the shift
        self._used_at = -math.inf
        self._heard_at: dict[bytes, float] = {}
        self._listening_since = time.monotonic()
        self._beat, self._listen = _shared(self._write_beat), _shared(self._read_beats)

    @property
    def knows_who_is_gone(self) -> bool:
        """Until it has listened for long enough, a node that seems gone may only have missed the same Redis."""
        return time.monotonic() - self._listening_since >= GONE_SECONDS

    async def tick(self, in_use: bool) -> float | None:
        """For `repeat`, every `BEAT_SECONDS`. A node that is not in use has no need to beat."""
        if in_use:
            self._used_at = time.monotonic()
        is_needed = time.monotonic() - self._used_at < LINGER_SECONDS
        try:
            await asyncio.gather(self._listen(), self._beat() if is_needed else self._rest())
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

    async def last_beats(self, shifts: Sequence[bytes]) -> list[LastBeat | None]:
        """None for a shift that ended at rest, or too long ago."""
        scores = await asyncio.gather(*(self._redis.call("ZSCORE", BEATS, shift) for shift in shifts))
        now = self._redis.now(self._slot)

        def last_beat(shift: bytes, at: int) -> LastBeat:
            if shift == self.shift:
                return LastBeat(now, silent=False)
            seconds = min(self.since_heard(shift), abs(now - at) / 1000)
            return LastBeat(at, True) if seconds >= SILENT_SECONDS else LastBeat(now - int(seconds * 1000), False)

        return [last_beat(shift, int(at)) if at else None for shift, at in zip(shifts, scores, strict=True)]

    async def _write_beat(self) -> None:
        sent_at = time.monotonic()  # the answer may be read only after a freeze
        if self._served_at and sent_at - self._served_at >= SILENT_SECONDS:
            self.shift, self._served_at = _new_shift(), None
        self._beaten_at = self._redis.now(self._slot)
        try:
            await self._redis.evaluate(_SCRIPTS["beat"], (BEATS,), self._beaten_at, NODE, self.shift)
        except Unavailable:
            self._beaten_at = -math.inf
            raise
        self._served_at = sent_at

    async def _rest(self) -> None:
        if self._served_at:
            await self._redis.call("ZREM", BEATS, self.shift)
            self.shift, self._served_at = _new_shift(), None

    async def _read_beats(self) -> None:
        now, span = self._redis.now(self._slot), GONE_SECONDS * 1000
        beats = await self._redis.call("ZRANGEBYSCORE", BEATS, now - span, now + span, "WITHSCORES")
        now, own_now = self._redis.now(self._slot), time.monotonic()
        for node, beat in zip(beats[::2], beats[1::2], strict=True):
            self._heard_at[node] = max(self._heard_at.get(node, -math.inf), own_now - abs(now - float(beat)) / 1000)


def _new_shift() -> bytes:
    return secrets.token_hex(8).encode()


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
