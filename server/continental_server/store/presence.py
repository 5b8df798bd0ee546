"""Which seats have a connection at which node, and when each node was last heard from."""

import asyncio
import math
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from continental_server.store.redis import Redis, Script, Unavailable, slot_of
from continental_server.store.table_log import LINGER_SECONDS, NODE, ROLL_CHANGED, TableLog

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
# The note lapses unless the game is live, so that a table that has left Redis leaves no key behind.
_ANNOUNCE = Script(f"""
if ARGV[2] == '0' then redis.call('HDEL', KEYS[1], ARGV[1]) else redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
if redis.call('PTTL', KEYS[2]) ~= -1 then redis.call('EXPIRE', KEYS[1], {LINGER_SECONDS}) end
redis.call('SPUBLISH', KEYS[2], ARGV[3])
return redis.call('HGETALL', KEYS[1])
""")


class RemoteSeats(NamedTuple):
    """The seats that another node says are connected to it."""

    node: bytes
    seats: frozenset[int]
    silent_seconds: float

    @property
    def gone(self) -> bool:
        return self.silent_seconds >= GONE_SECONDS


class Presence:
    """A node writes a table's seats when they change. Only its beat, which covers them all, has to be repeated."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_BEATS)
        self._seats: dict[str, frozenset[int]] = {}  # by table
        self._followers: dict[Callable[[], None], list[RemoteSeats]] = {}
        self._followed: set[tuple[bytes, bool]] = set()  # each node, and whether some follower takes it for gone
        self._heard_at: dict[bytes, float] = {}  # the beats that were last read
        self._beaten_at = -math.inf

    def note(self, log: TableLog, seats: frozenset[int]) -> None:
        """These are the table's seats that are connected to this node. The caller must `announce` a change."""
        if seats:
            self._seats[log.table_id] = seats
        else:
            self._seats.pop(log.table_id, None)

    async def announce(self, log: TableLog) -> list[RemoteSeats]:
        """Tells Redis what was noted last, by whichever room, and gives what the other nodes say, gone ones too."""
        # By Redis's clock, since after a step of it the last beat would make this node seem gone.
        if log.table_id in self._seats and abs(self._redis.now(self._slot) - self._beaten_at) > BEAT_SECONDS * 1000:
            await self._beat()
        keys, bits = (log.key_of("presence"), log.key), sum(1 << seat for seat in self._seats.get(log.table_id, ()))
        return await self._remote(await self._redis.evaluate(_ANNOUNCE, keys, NODE, bits, ROLL_CHANGED + NODE))

    async def read(self, log: TableLog) -> list[RemoteSeats]:
        """As `announce`, with no change."""
        return await self._remote(await self._redis.call("HGETALL", log.key_of("presence")))

    async def elsewhere(self, log: TableLog) -> list[RemoteSeats]:
        return [remote for remote in await self.read(log) if not remote.gone]

    async def online(self, log: TableLog) -> frozenset[int]:
        """The seats that are connected to any node."""
        here = self._seats.get(log.table_id, frozenset())
        return here.union(*(remote.seats for remote in await self.elsewhere(log)))

    def follow(self, remotes: list[RemoteSeats], on_change: Callable[[], None]) -> None:
        """Calls back while any of these nodes has gone, or come back, since they were read. No nodes ends that."""
        if remotes:
            self._followers[on_change] = remotes
            self._followed.update((remote.node, remote.gone) for remote in remotes)
        else:
            self._followers.pop(on_change, None)

    async def disown(self, log: TableLog, remote: RemoteSeats, seats: frozenset[int]) -> None:
        """Takes these seats off a silent node's list, since their players have come to this one."""
        await self._redis.call("HSET", log.key_of("presence"), remote.node, sum(1 << n for n in remote.seats - seats))

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(Unavailable):
                if self._seats:
                    await self._beat()
                if self._followers:
                    await self._check_followed()

    async def _check_followed(self) -> None:
        """One read for all tables, which are gone through only if some node has gone or come back."""
        silence = await self._silence({node for node, _ in self._followed})
        outdated = self._followed & {(node, seconds < GONE_SECONDS) for node, seconds in silence.items()}
        if not outdated:
            return
        self._followed = {(remote.node, remote.gone) for remotes in self._followers.values() for remote in remotes}
        for on_change, remotes in list(self._followers.items()):
            if any((remote.node, remote.gone) in outdated for remote in remotes):
                on_change()

    async def _beat(self) -> None:
        self._beaten_at = self._redis.now(self._slot)
        await self._redis.evaluate(_BEAT, (_BEATS,), self._beaten_at, NODE)

    async def _remote(self, fields: list[bytes]) -> list[RemoteSeats]:
        bits = {node: int(value) for node, value in zip(fields[::2], fields[1::2], strict=True) if node != NODE}
        if not bits:
            return []
        silence = await self._silence(bits)
        return [
            RemoteSeats(node, frozenset(n for n in range(value.bit_length()) if value >> n & 1), silence[node])
            for node, value in bits.items()
        ]

    async def _silence(self, nodes: Collection[bytes]) -> dict[bytes, float]:
        """The seconds since each one's last beat, or since an earlier one that shows that it is not silent."""
        silence = self._since_heard(nodes)
        if max(silence.values()) < SILENT_SECONDS:
            return silence
        beats = await self._redis.call("ZMSCORE", _BEATS, *nodes)
        self._heard_at.update((node, float(beat or -math.inf)) for node, beat in zip(nodes, beats, strict=True))
        return self._since_heard(nodes)

    def _since_heard(self, nodes: Collection[bytes]) -> dict[bytes, float]:
        now = self._redis.now(self._slot)
        return {node: abs(now - self._heard_at.get(node, -math.inf)) / 1000 for node in nodes}
