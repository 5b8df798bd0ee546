"""A table's log in Redis, with its checkpoints and, once the game is over, its archive."""

import secrets
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import msgspec

from continental_rules.options import shared
from continental_server.store.redis.client import Redis, Script
from continental_server.store.redis.link import OnReply, Unavailable, ignore
from continental_server.store.redis.topology import slot_of
from continental_table.entries import AnyEntry, Created
from continental_table.formats import checkpoint as checkpoints
from continental_table.formats.log import decode_entry, encode_entry
from continental_table.table import Table

PAGE = 500
# Other nodes get this long to read a finished game's last entries before only the archive is left.
GRACE_SECONDS = 30

_NODE = secrets.token_hex(4).encode()

# As Redis gives it: [id, [format, entry]]. The id is "<milliseconds>-<counter>", and is arrival order.
Row: TypeAlias = list[Any]

_CREATE = Script("""
if redis.call('EXISTS', KEYS[1], KEYS[2]) > 0 then return 0 end
for i = 2, #ARGV, 2 do redis.call('XADD', KEYS[1], '*', ARGV[i], ARGV[i + 1]) end
return redis.call('PEXPIRE', KEYS[1], ARGV[1])
""")

# The reply confirms the caller's last entry, and brings all that came between it and the new one.
# The channel has the log's name. It is rung only when a node other than the caller listens.
_APPEND = Script("""
local since = redis.call('XREVRANGE', KEYS[1], '+', ARGV[1])
if #since == 0 or since[#since][1] ~= ARGV[1] then return false end
local id = redis.call('XADD', KEYS[1], '*', ARGV[2], ARGV[3])
if redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1])[2] > tonumber(ARGV[4]) then
    redis.call('SPUBLISH', KEYS[1], ARGV[5])
end
if #since == 1 then return id end
since[#since] = id
return since
""")

_OPEN = Script("""
return {
    redis.call('EXISTS', KEYS[1]),
    redis.call('ZREVRANGEBYSCORE', KEYS[2], ARGV[1], '-inf', 'LIMIT', 0, 1)[1] or false,
    redis.call('HGET', KEYS[3], 'checkpoint'),
    redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1])[2],
}
""")

# After a failover a node may hold a state that the log no longer leads to, so these two look first.
_CHECKPOINT = Script("""
if #redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1]) == 0 then return 0 end
redis.call('ZADD', KEYS[2], ARGV[2], ARGV[3])
return redis.call('PEXPIRE', KEYS[2], redis.call('PTTL', KEYS[1]))
""")
_ARCHIVE = Script(f"""
if #redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1]) == 0 then return 0 end
redis.call('HSET', KEYS[3], 'log', ARGV[2], 'checkpoint', ARGV[3])
redis.call('PEXPIRE', KEYS[3], ARGV[4])
redis.call('EXPIRE', KEYS[1], {GRACE_SECONDS}, 'LT')
redis.call('DEL', KEYS[2])
return 1
""")


class Checkpoint(msgspec.Struct, array_like=True):
    format: int
    last_id: bytes
    table: bytes

    @classmethod
    def of(cls, table: Table, last_id: bytes) -> bytes:
        return msgspec.msgpack.encode(cls(checkpoints.FORMAT, last_id, checkpoints.save(table)))

    @classmethod
    def read(cls, stored: bytes | None) -> "Checkpoint | None":
        checkpoint = msgspec.msgpack.decode(stored, type=cls) if stored else None
        return checkpoint if checkpoint and checkpoint.format == checkpoints.FORMAT else None


class LogSegment(NamedTuple):
    """The rows that follow a checkpoint, or without one, the log from its start."""

    checkpoint: Checkpoint | None
    rows: list[Row]
    subscribers: int = 0
    archived: bool = False

    def begin(self, table_id: str) -> tuple[Table, bytes]:
        """The table to fold the rows into, and the id of the last entry that it has taken in."""
        if self.checkpoint:
            return checkpoints.restore(self.checkpoint.table), self.checkpoint.last_id
        created, first_id = entry_of(self.rows[0]), self.rows[0][0]
        assert isinstance(created, Created)
        created.rules = shared(created.rules)
        return Table.create(table_id, created, stamp_of(first_id)), first_id


def stamp_of(entry_id: bytes) -> int:
    return int(entry_id[: entry_id.index(b"-")])


def order_of(entry_id: bytes) -> tuple[int, int]:
    stamp, _, counter = entry_id.partition(b"-")
    return int(stamp), int(counter)


def entry_of(row: Row) -> AnyEntry:
    return decode_entry(*row[1])


def stamped(rows: Iterable[Row]) -> Iterator[tuple[int, AnyEntry]]:
    return ((stamp_of(row[0]), entry_of(row)) for row in rows)


class TableLog:
    def __init__(self, redis: Redis, table_id: str) -> None:
        self._redis = redis
        self.key, self._checkpoints, self._archive = self._keys = tuple(
            f"continental:{{{table_id}}}:{part}".encode() for part in ("log", "checkpoints", "archive")
        )
        self.slot = slot_of(self.key)

    async def create(self, entries: list[AnyEntry], keep_seconds: float) -> bool:
        """False if the table exists already."""
        keys = (self.key, self._archive)
        fields = [part for entry in entries for part in encode_entry(entry)]
        return bool(await self._redis.evaluate(_CREATE, keys, int(keep_seconds * 1000), *fields))

    def append(self, entry: AnyEntry, last_id: bytes, subscribed: bool, on_reply: OnReply) -> None:
        """The reply is the new id, or the rows after `last_id`, newest first, and then the new id.

        It is None, and nothing is appended, if the log has no entry `last_id`.
        """
        arguments = (b"1", self.key, last_id, *encode_entry(entry), b"1" if subscribed else b"0", _NODE)
        self._redis.run(self.slot, _APPEND, arguments, on_reply)

    def read_from(self, last_id: bytes, on_reply: OnReply) -> None:
        """The reply's rows start with `last_id`, if the log still has it."""
        self._redis.send(self.slot, (b"XRANGE", self.key, last_id, b"+"), on_reply)

    def count_archives(self, on_reply: OnReply) -> None:
        self._redis.send(self.slot, ("EXISTS", self._archive), on_reply)

    def ring(self) -> None:
        self._redis.send(self.slot, ("SPUBLISH", self.key, _NODE), ignore)

    @staticmethod
    def is_own_ring(message: bytes) -> bool:
        return message == _NODE

    async def latest(self) -> LogSegment | None:
        """The shortest way to the table's present state; None if there is no such table."""
        live, stored, final, subscribers = await self._redis.evaluate(_OPEN, self._keys, "+inf")
        if checkpoint := Checkpoint.read(final):
            return LogSegment(checkpoint, [], archived=True)
        if final:
            return LogSegment(None, await self.whole(), archived=True)
        checkpoint = Checkpoint.read(stored)
        rows = await self._rows(checkpoint) if live else []
        return LogSegment(checkpoint, rows, subscribers) if live and (checkpoint or rows) else None

    async def since(self, seq: int) -> LogSegment:
        """The log from a checkpoint at or before step `seq`."""
        _, stored, final, _ = await self._redis.evaluate(_OPEN, self._keys, seq)
        checkpoint = None if final else Checkpoint.read(stored)
        return LogSegment(checkpoint, await (self._rows(checkpoint) if checkpoint else self.whole()))

    async def whole(self) -> list[Row]:
        archive = await self._redis.call("HGET", self._archive, "log")
        rows: list[Row] = msgspec.msgpack.decode(zlib.decompress(archive)) if archive else await self._rows(None)
        if not rows:
            raise Unavailable("the table has expired")
        return rows

    async def _rows(self, after: Checkpoint | None) -> list[Row]:
        rows: list[Row] = []
        start = b"(" + after.last_id if after else b"-"
        while len(page := await self._redis.call("XRANGE", self.key, start, "+", "COUNT", PAGE)) == PAGE:
            rows += page
            start = b"(" + page[-1][0]
        return [*rows, *page]

    def checkpoint(self, table: Table, last_id: bytes) -> None:
        arguments = (2, self.key, self._checkpoints, last_id, table.seq, Checkpoint.of(table, last_id))
        self._redis.run(self.slot, _CHECKPOINT, arguments, ignore)

    def keep(self, seconds: float) -> None:
        for key in (self.key, self._checkpoints):
            self._redis.send(self.slot, ("PEXPIRE", key, int(seconds * 1000)), ignore)

    async def archive(self, table: Table, last_id: bytes, keep_seconds: float) -> None:
        packed = zlib.compress(msgspec.msgpack.encode(await self._rows(None)), level=3)
        final = Checkpoint.of(table, last_id)
        await self._redis.evaluate(_ARCHIVE, self._keys, last_id, packed, final, int(keep_seconds * 1000))
