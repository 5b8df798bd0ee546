"""Which seats have a connection at which node."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from continental_server.store.heartbeat import GONE_SECONDS, SILENT_SECONDS, Heartbeat
from continental_server.store.redis import Redis, ignore, load_scripts
from continental_server.store.table_log import LINGER_SECONDS, NODE, PRESENCE_CHANGED, TableLog

_SCRIPTS = load_scripts(__file__, LINGER_SECONDS=LINGER_SECONDS)


class RemoteSeats(NamedTuple):
    """The seats that another node says are connected to it."""

    node: bytes
    seats: frozenset[int]
    silent_seconds: float

    @property
    def silent(self) -> bool:
        return self.silent_seconds >= SILENT_SECONDS

    @property
    def gone(self) -> bool:
        return self.silent_seconds >= GONE_SECONDS


class PresenceStore:
    """A node writes a table's seats when they change. Only its heartbeat, which covers them all, is repeated."""

    def __init__(self, redis: Redis, heartbeat: Heartbeat) -> None:
        self.heartbeat = heartbeat
        self._redis = redis
        self._seats: dict[str, frozenset[int]] = {}  # by table
        self._followers: dict[Callable[[], None], set[tuple[bytes, int]]] = {}
        self._followed: set[tuple[bytes, int]] = set()  # each node, with the health that some follower takes it to have
        heartbeat.on_tick.append(self._check_followed)

    def note(self, log: TableLog, seats: frozenset[int]) -> None:
        """These are the table's seats that are connected to this node. The caller must `announce` a change."""
        if seats:
            self._seats[log.table_id] = seats
        else:
            self._seats.pop(log.table_id, None)

    async def announce(self, log: TableLog) -> list[RemoteSeats]:
        """Tells Redis what was noted last, by whichever room, and gives what the other nodes say, gone ones too."""
        if log.table_id in self._seats:
            await self.heartbeat.beat_if_due()
        keys, bits = (log.key_of("presence"), log.key), sum(1 << seat for seat in self._seats.get(log.table_id, ()))
        return await self._remote(
            await self._redis.evaluate(_SCRIPTS["announce"], keys, NODE, bits, PRESENCE_CHANGED + NODE)
        )

    async def read(self, log: TableLog) -> list[RemoteSeats]:
        """As `announce`, with no change."""
        return await self._remote(await self._redis.call("HGETALL", log.key_of("presence")))

    async def online(self, log: TableLog, silent_too: bool = True) -> frozenset[int]:
        """The seats that are connected to any node."""
        here = self._seats.get(log.table_id, frozenset())
        remotes = [remote for remote in await self.read(log) if not (remote.gone if silent_too else remote.silent)]
        return here.union(*(remote.seats for remote in remotes))

    def follow(self, remotes: list[RemoteSeats], on_change: Callable[[], None]) -> None:
        """Calls back while the health of any of these nodes is not what it was when read. No nodes ends that."""
        if remotes:
            self._followers[on_change] = {(remote.node, _health(remote.silent_seconds)) for remote in remotes}
            self._followed |= self._followers[on_change]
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

    def _check_followed(self) -> None:
        """The tables are gone through only if some node's health has changed."""
        if outdated := {
            (node, was) for node, was in self._followed if was != _health(self.heartbeat.since_heard(node))
        }:
            self._followed = set().union(*self._followers.values())
            for on_change in [each for each, nodes in self._followers.items() if nodes & outdated]:
                on_change()

    async def _remote(self, fields: list[bytes]) -> list[RemoteSeats]:
        bits = {node: int(value) for node, value in zip(fields[::2], fields[1::2], strict=True) if node != NODE}
        silence = await self.heartbeat.silence([node for node, value in bits.items() if value])
        return [RemoteSeats(node, _seats_in(bits[node]), seconds) for node, seconds in silence.items()]


def _health(silent_seconds: float) -> int:
    return (silent_seconds < SILENT_SECONDS) + (silent_seconds < GONE_SECONDS)


@lru_cache(maxsize=256)
def _seats_in(bits: int) -> frozenset[int]:
    return frozenset(seat for seat in range(bits.bit_length()) if bits >> seat & 1)
