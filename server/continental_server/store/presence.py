"""Which seats have a connection at which node, and when each node was last heard from."""

import asyncio
import math
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from continental_server.store.redis import Redis, Unavailable, ignore, load_scripts, slot_of
from continental_server.store.table_log import LINGER_SECONDS, NODE, PRESENCE_CHANGED, TableLog

BEAT_SECONDS = 1.5
# A node that has missed its beats for this long is in trouble, and after this long its players count as gone.
SILENT_SECONDS, GONE_SECONDS = 4, 15
# Longer than a likely step of the clock, during which the nodes disagree on the time.
FORGET_SECONDS = 7 * 24 * 60 * 60

_BEATS = b"continental:{nodes}:beats"

_SCRIPTS = load_scripts(__file__, FORGET_SECONDS=FORGET_SECONDS, LINGER_SECONDS=LINGER_SECONDS)


class RemoteSeats(NamedTuple):
    """The seats that another node says are connected to it."""

    node: bytes
    seats: frozenset[int]
    silent_seconds: float

    @property
    def gone(self) -> bool:
        return self.silent_seconds >= GONE_SECONDS


class PresenceStore:
    """A node writes a table's seats when they change. Only its beat, which covers them all, has to be repeated."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_BEATS)
        self._seats: dict[str, frozenset[int]] = {}  # by table
        self._followers: dict[Callable[[], None], list[RemoteSeats]] = {}
        self._followed: set[tuple[bytes, bool]] = set()  # each node, and whether some follower takes it for gone
        self._heard_at: dict[bytes, float] = {}  # by `time.monotonic`
        self._beaten_at = -math.inf
        self._listening: asyncio.Task[str | None] | None = None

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
        return await self._remote(
            await self._redis.evaluate(_SCRIPTS["announce"], keys, NODE, bits, PRESENCE_CHANGED + NODE)
        )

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

    def withdraw(self, log: TableLog) -> None:
        """For a node that is stopping, and has no time to `announce` at thousands of tables that nobody is there."""
        if self._seats.pop(log.table_id, None):
            arguments = (2, log.key_of("presence"), log.key, NODE, 0, PRESENCE_CHANGED + NODE)
            self._redis.run(log.slot, _SCRIPTS["announce"], arguments, ignore)

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(Unavailable):
                await asyncio.gather(self._listen(), *([self._beat()] if self._seats else []))
                self._check_followed()

    def _check_followed(self) -> None:
        """The tables are gone through only if some node has gone or come back."""
        silence = self._since_heard({node for node, _ in self._followed})
        outdated = self._followed & {(node, seconds < GONE_SECONDS) for node, seconds in silence.items()}
        if not outdated:
            return
        self._followed = {(remote.node, remote.gone) for remotes in self._followers.values() for remote in remotes}
        for on_change, remotes in list(self._followers.items()):
            if any((remote.node, remote.gone) in outdated for remote in remotes):
                on_change()

    async def _beat(self) -> None:
        self._beaten_at = self._redis.now(self._slot)
        await self._redis.evaluate(_SCRIPTS["beat"], (_BEATS,), self._beaten_at, NODE)

    async def _remote(self, fields: list[bytes]) -> list[RemoteSeats]:
        bits = {node: int(value) for node, value in zip(fields[::2], fields[1::2], strict=True) if node != NODE}
        if not bits:
            return []
        silence = await self._silence(bits)
        return [RemoteSeats(node, _seats_in(value), silence[node]) for node, value in bits.items()]

    async def _silence(self, nodes: Collection[bytes]) -> dict[bytes, float]:
        """The seconds since each one's last beat, or since an earlier one that shows that it is not silent."""
        if max(self._since_heard(nodes).values()) >= SILENT_SECONDS:
            await self._listen()
        return self._since_heard(nodes)

    async def _listen(self) -> None:
        """All who ask in one turn of the loop share a read. After a crash, every table names the dead node."""
        self._listening = self._listening or asyncio.create_task(self._read_beats())
        if failure := await asyncio.shield(self._listening):
            raise Unavailable(failure)

    async def _read_beats(self) -> str | None:
        """What was heard is kept by this process's own clock, so that a step of Redis's makes no node seem gone."""
        self._listening, now, span = None, self._redis.now(self._slot), GONE_SECONDS * 1000
        try:
            beats = await self._redis.call("ZRANGEBYSCORE", _BEATS, now - span, now + span, "WITHSCORES")
        except Unavailable as failure:
            return str(failure)
        now, own_now = self._redis.now(self._slot), time.monotonic()
        for node, beat in zip(beats[::2], beats[1::2], strict=True):
            self._heard_at[node] = max(self._heard_at.get(node, -math.inf), own_now - abs(now - float(beat)) / 1000)
        return None

    def _since_heard(self, nodes: Collection[bytes]) -> dict[bytes, float]:
        now = time.monotonic()
        return {node: now - self._heard_at.get(node, -math.inf) for node in nodes}


@lru_cache(maxsize=256)
def _seats_in(bits: int) -> frozenset[int]:
    return frozenset(seat for seat in range(bits.bit_length()) if bits >> seat & 1)
