"""Which seats have a connection at which node, and when each node was last heard from."""

import asyncio
import math
from contextlib import suppress
from typing import NamedTuple

from continental_server.store.redis import Redis, Script, Unavailable, slot_of
from continental_server.store.table_log import NODE, TableLog

BEAT_SECONDS = 1.5
# A node that has missed its beats for this long is in trouble, and after this long its players count as gone.
SILENT_SECONDS, GONE_SECONDS = 4, 15
# Longer than a likely step of the clock, during which the nodes disagree on the time.
FORGET_SECONDS = 7 * 24 * 60 * 60

_BEATS = b"continental:{nodes}:beats"

_BEAT = Script(f"""
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[1] - {FORGET_SECONDS * 1000})
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], {FORGET_SECONDS})
""")
# A table that has left Redis gets no new key.
_ANNOUNCE = Script("""
if ARGV[2] == '0' then
    redis.call('HDEL', KEYS[1], ARGV[1])
elseif redis.call('PTTL', KEYS[2]) == -1 then
    redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
return redis.call('HGETALL', KEYS[1])
""")


class RemoteSeats(NamedTuple):
    """The seats that another node says are connected to it."""

    node: bytes
    seats: frozenset[int]
    silent_seconds: float


class Presence:
    """A node writes a table's seats when they change. Only its beat, which covers them all, has to be repeated."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_BEATS)
        self._seats: dict[str, frozenset[int]] = {}  # by table
        self._beaten_at = -math.inf

    def note(self, log: TableLog, seats: frozenset[int]) -> None:
        """These are the table's seats that are connected to this node. The caller must `announce` a change."""
        if seats:
            self._seats[log.table_id] = seats
        else:
            self._seats.pop(log.table_id, None)

    async def announce(self, log: TableLog) -> list[RemoteSeats]:
        """Tells Redis what was noted last, by whichever room, and gives what the other nodes say."""
        # By Redis's clock, since after a step of it the last beat would make this node seem gone.
        if log.table_id in self._seats and abs(self._redis.now(self._slot) - self._beaten_at) > BEAT_SECONDS * 1000:
            await self._beat()
        keys, bits = (log.key_of("presence"), log.key), sum(1 << seat for seat in self._seats.get(log.table_id, ()))
        return await self._remote(log, await self._redis.evaluate(_ANNOUNCE, keys, NODE, bits))

    async def elsewhere(self, log: TableLog) -> list[RemoteSeats]:
        return await self._remote(log, await self._redis.call("HGETALL", log.key_of("presence")))

    async def disown(self, log: TableLog, remote: RemoteSeats, seats: frozenset[int]) -> None:
        """Takes these seats off a silent node's list, since their players have come to this one."""
        await self._redis.call("HSET", log.key_of("presence"), remote.node, sum(1 << n for n in remote.seats - seats))

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            if self._seats:
                with suppress(Unavailable):
                    await self._beat()

    async def _beat(self) -> None:
        self._beaten_at = self._redis.now(self._slot)
        await self._redis.evaluate(_BEAT, (_BEATS,), self._beaten_at, NODE)

    async def _remote(self, log: TableLog, fields: list[bytes]) -> list[RemoteSeats]:
        bits = {node: int(value) for node, value in zip(fields[::2], fields[1::2], strict=True) if node != NODE}
        if not bits:
            return []
        beats, now = await self._redis.call("ZMSCORE", _BEATS, *bits), self._redis.now(self._slot)
        return [
            RemoteSeats(node, frozenset(n for n in range(value.bit_length()) if value >> n & 1), silent)
            for (node, value), beat in zip(bits.items(), beats, strict=True)
            if beat is not None and (silent := abs(now - float(beat)) / 1000) < GONE_SECONDS
        ]
