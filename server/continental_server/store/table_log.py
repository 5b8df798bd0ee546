"""One table's keys in Redis: its log, its checkpoints, its packed log and the facts that are no part of the game."""

import re
import secrets
from typing import NamedTuple

from continental_protocol.errors import Code, Refused
from continental_server.store.redis import OnReply, Redis, Script, ignore, slot_of
from continental_server.store.rows import EntryId, Row
from continental_server.store.segments import Checkpoint, PackedLog
from continental_table.entries import AnyEntry
from continental_table.formats.log import encode_entry
from continental_table.table import Table

PAGE = 500
# Other nodes get this long to read a finished game's last entries before only the packed log is left.
GRACE_SECONDS = 30
# Redis notes who is at a finished game's table for this long after the last of them came or went.
LINGER_SECONDS = 3600
NODE = secrets.token_hex(4).encode()
# A message on a table's channel starts with one of these and the sender's id, or else only says to read the log.
APPENDED, PRESENCE_CHANGED, NOTICE = b"=", b"?", b"!"
OWN_APPEND = APPENDED + NODE
TABLE_ID = re.compile(r"[a-z2-7]{24}")

# Every script but the append gets the same keys.
_PRELUDE = """
local log, checkpoints, packed, facts, presence = unpack(KEYS)
local function has_entry(id) return #redis.call('XRANGE', log, id, id) > 0 end
local function has_fact(name) return redis.call('HGET', facts, name) == '1' end
local function subscribers() return redis.call('PUBSUB', 'SHARDNUMSUB', log)[2] end
"""

_CREATE = Script(f"""{_PRELUDE}
if redis.call('EXISTS', log, packed, facts) > 0 then return 0 end
redis.call('HSET', facts, 'origin', ARGV[1], 'unattended', ARGV[2])
for i = 3, #ARGV, 2 do redis.call('XADD', log, '*', ARGV[i], ARGV[i + 1]) end
return 1
""")

# The reply confirms the caller's last entry, and brings all that came between it and the new one.
# The channel has the log's name. It is used only when a node other than the caller listens.
_APPENDING = """
local since = redis.call('XREVRANGE', KEYS[1], '+', ARGV[1])
if #since == 0 or since[#since][1] ~= ARGV[1] then return false end
local id = '*'
if ARGV[6] and tonumber(ARGV[6]) > tonumber(since[1][1]:match('%d+')) then id = ARGV[6] .. '-0' end
id = redis.call('XADD', KEYS[1], id, ARGV[2], ARGV[3])
if redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1])[2] > tonumber(ARGV[4]) then
    redis.call('SPUBLISH', KEYS[1], table.concat({ARGV[5], since[1][1], id, ARGV[2], ARGV[3]}, ' '))
end
if #since == 1 then return id end
since[#since] = id
return since
"""
_APPEND = Script(_APPENDING)
_APPEND_NEXT = Script(f"""
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if last and last[1] ~= ARGV[1] then return 0 end
{_APPENDING}""")

_PROBE = Script(f"""{_PRELUDE}
return {{
    redis.call('XLEN', log),
    subscribers(),
    redis.call('ZREVRANGEBYSCORE', checkpoints, ARGV[1], '-inf', 'LIMIT', 0, 1)[1] or false,
    redis.call('HGET', packed, 'checkpoint'),
    unpack(redis.call('HMGET', facts, 'archived', 'finished', 'origin', 'unattended')),
}}
""")

# After a failover a node may hold a state that the log no longer leads to, so these two look first.
_CHECKPOINT = Script(f"""{_PRELUDE}
if has_entry(ARGV[1]) and redis.call('EXISTS', packed) == 0 then redis.call('ZADD', checkpoints, ARGV[2], ARGV[3]) end
""")
_PACK = Script(f"""{_PRELUDE}
if not has_entry(ARGV[1]) or redis.call('EXISTS', packed) > 0 or has_fact('finished') then return 0 end
redis.call('DEL', checkpoints)
redis.call('EXPIRE', presence, {LINGER_SECONDS})
redis.call('HSET', packed, 'log', ARGV[2], 'checkpoint', ARGV[3])
redis.call('EXPIRE', log, {GRACE_SECONDS}, 'LT')
return 1
""")

_ARCHIVED = Script(f"""{_PRELUDE}
if redis.call('EXISTS', packed) == 0 then return 0 end
redis.call('DEL', facts)
redis.call('HSET', facts, 'archived', ARGV[1], 'finished', 1)
redis.call('PEXPIRE', packed, ARGV[2])
return 1
""")

# Deleting comes first, as a full Redis lets a script go on once it has changed something.
_EVICT = Script(f"""{_PRELUDE}
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if not last or last[1] ~= ARGV[1] or subscribers() > 0 or has_fact('unattended') then return 0 end
redis.call('DEL', log, checkpoints, presence)
if ARGV[2] == '1' then redis.call('HSET', facts, 'archived', ARGV[1]) else redis.call('DEL', facts) end
return 1
""")

_RESTORE = Script(f"""{_PRELUDE}
if redis.call('EXISTS', log, packed) > 0 or redis.call('HGET', facts, 'archived') ~= ARGV[1] then return end
for i = 2, #ARGV, 3 do redis.call('XADD', log, ARGV[i], ARGV[i + 1], ARGV[i + 2]) end
""")

_OUTLINE = Script(f"""{_PRELUDE}
local archived, outlined, outline = unpack(redis.call('HMGET', facts, 'archived', 'outlined', 'outline'))
return redis.call('EXISTS', log) == 0 and archived == outlined and outline
""")
_SAVE_OUTLINE = Script(f"""{_PRELUDE}
if redis.call('HGET', facts, 'archived') ~= ARGV[1] then return end
redis.call('HSET', facts, 'outlined', ARGV[1], 'outline', ARGV[2])
""")

_SET_UNATTENDED = Script(f"""{_PRELUDE}
if redis.call('EXISTS', log) > 0 then redis.call('HSET', facts, 'unattended', 1) end
""")

_PERSIST = Script(f"""{_PRELUDE}
if has_fact('finished') then return end
if redis.call('EXISTS', packed) > 0 then return redis.call('PERSIST', packed) end
redis.call('PERSIST', log)
redis.call('PERSIST', checkpoints)
""")

_DELETE = Script(f"""{_PRELUDE}
local existed = redis.call('DEL', unpack(KEYS))
redis.call('SPUBLISH', log, 'deleted')
return existed
""")


class Probe(NamedTuple):
    """What Redis holds of a table at one moment."""

    entries: int  # in the stream; 0 once the log is only packed or archived
    subscribers: int  # the nodes that have the table open
    checkpoint: bytes | None
    final_checkpoint: bytes | None  # there is one while Redis holds a finished game's packed log
    archived: EntryId | None  # the last entry of the newest copy in the archive
    finished: bool  # whether that copy is of the whole game
    origin: str  # stands for the address that made the table
    unattended: bool  # whether the table runs with nobody watching

    @property
    def packed(self) -> bool:
        """Whether the game is over, and its stream no longer needed."""
        return bool(self.final_checkpoint or self.finished)

    @property
    def live(self) -> bool:
        return bool(self.entries) and not self.packed


def appended_in(message: bytes) -> tuple[EntryId, Row]:
    """Of a message that starts with `APPENDED`: the id of the entry before the new one, and the new row."""
    _, after, entry_id, *entry = message.split(b" ", 4)
    return after, [entry_id, entry]


def no_such_table() -> Refused:
    return Refused(Code.NO_SUCH_TABLE, "there is no such table: the id is mistyped, or the invitation has lapsed")


class TableLog:
    """The commands on one table's keys. They share a hash tag, so each script runs on Cluster too."""

    __slots__ = ("_redis", "key", "slot", "table_id")

    def __init__(self, redis: Redis, table_id: str) -> None:
        if not TABLE_ID.fullmatch(table_id):  # nothing but an id of our own making gets into a key
            raise no_such_table()
        self._redis = redis
        self.table_id = table_id
        self.key = self.key_of("log")
        self.slot = slot_of(self.key)

    def key_of(self, part: str) -> bytes:
        return f"continental:{{{self.table_id}}}:{part}".encode()

    # The path of a move: callbacks, in the order sent.

    def append(
        self,
        entry: AnyEntry,
        last_id: EntryId,
        subscribed: bool,
        stamp: int | None,
        on_reply: OnReply,
        only_next: bool = False,
    ) -> None:
        """The reply is the new id, or the rows after `last_id`, newest first, and then the new id.

        It is None, and nothing is appended, if the log has no entry `last_id`. Redis's clock gives the entry its
        time, unless a `stamp` is passed. With `only_next` the reply is 0, and nothing is appended, if the log has
        gone on since `last_id`.
        """
        arguments = (b"1", self.key, last_id, *encode_entry(entry), b"1" if subscribed else b"0", OWN_APPEND)
        script = _APPEND_NEXT if only_next else _APPEND
        self._redis.run(self.slot, script, arguments if stamp is None else (*arguments, stamp), on_reply)

    def read_from(self, last_id: EntryId, on_reply: OnReply) -> None:
        """The reply's rows start with `last_id`, if the log still has it."""
        self._redis.send(self.slot, (b"XRANGE", self.key, last_id, b"+"), on_reply)

    def save_checkpoint(self, table: Table, last_id: EntryId) -> None:
        """It is only a shortcut, so nobody hears if it fails."""
        keys, checkpoint = self._keys(), Checkpoint.encode(table, last_id)
        self._redis.run(self.slot, _CHECKPOINT, (len(keys), *keys, last_id, table.seq, checkpoint), ignore)

    def notify(self) -> None:
        """Tells the other nodes to read. They also read unasked, so a lost notification only delays them."""
        self._redis.send(self.slot, ("SPUBLISH", self.key, NODE), ignore)

    # All else.

    async def publish(self, notice: bytes) -> None:
        """For the other nodes that have the table open now. It is not stored."""
        await self._redis.call("SPUBLISH", self.key, NOTICE + NODE + notice)

    async def create(self, entries: list[AnyEntry], origin: str, unattended: bool) -> bool:
        """False if the table exists already."""
        fields = [field for entry in entries for field in encode_entry(entry)]
        return bool(await self._redis.evaluate(_CREATE, self._keys(), origin, int(unattended), *fields))

    async def probe(self, up_to_seq: int | None = None) -> Probe:
        """Gives the newest checkpoint, or the newest one at or before that step."""
        highest = "+inf" if up_to_seq is None else up_to_seq
        *stored, finished, origin, unattended = await self._redis.evaluate(_PROBE, self._keys(), highest)
        return Probe._make((*stored, bool(finished), (origin or b"").decode(), unattended == b"1"))

    async def rows(self, after: Checkpoint | None = None) -> list[Row]:
        rows: list[Row] = []
        start = b"(" + after.last_id if after else b"-"
        while len(page := await self._redis.call("XRANGE", self.key, start, "+", "COUNT", PAGE)) == PAGE:
            rows += page
            start = b"(" + page[-1][0]
        return [*rows, *page]

    async def packed(self) -> PackedLog | None:
        log, checkpoint = await self._redis.call("HMGET", self.key_of("archive"), "log", "checkpoint")
        return PackedLog(log, checkpoint) if log else None

    async def pack(self, packed: PackedLog, last_id: EntryId) -> bool:
        """Puts a finished game's packed log in the stream's place. False if it lacks that ending, or is packed."""
        return bool(await self._redis.evaluate(_PACK, self._keys(), last_id, *packed))

    async def mark_archived(self, last_id: EntryId, copy_seconds: float) -> bool:
        """The archive has the finished game, so Redis holds its copy only for a while. False if it has no copy."""
        return bool(await self._redis.evaluate(_ARCHIVED, self._keys(), last_id, max(1, int(copy_seconds * 1000))))

    async def evict(self, last_id: EntryId, archived: bool) -> bool:
        """Drops an unfinished table, which is gone unless it is `archived`. False if somebody has come to it."""
        return bool(await self._redis.evaluate(_EVICT, self._keys(), last_id, int(archived)))

    async def restore(self, table: Table, rows: list[Row]) -> None:
        """Brings an evicted log back with its old ids, unless another node has."""
        last_id, fields = rows[-1][0], [field for row in rows for field in (row[0], *row[1])]
        await self._redis.evaluate(_RESTORE, self._keys(), last_id, *fields)
        await self._redis.evaluate(_CHECKPOINT, self._keys(), last_id, table.seq, Checkpoint.encode(table, last_id))

    async def outline(self) -> bytes | None:
        """What `save_outline` noted of a game that only the archive has, unless it has been played on since."""
        outline: bytes | None = await self._redis.evaluate(_OUTLINE, self._keys())
        return outline

    async def save_outline(self, last_id: EntryId, outline: bytes) -> None:
        await self._redis.evaluate(_SAVE_OUTLINE, self._keys(), last_id, outline)

    async def set_unattended(self) -> None:
        await self._redis.evaluate(_SET_UNATTENDED, self._keys())

    async def persist(self) -> None:
        """Takes away the times of expiry that the first layout of keys had."""
        await self._redis.evaluate(_PERSIST, self._keys())

    async def delete(self) -> bool:
        """False if Redis held nothing of the table."""
        return bool(await self._redis.evaluate(_DELETE, self._keys()))

    def _keys(self) -> tuple[bytes, ...]:
        stem = self.key_of("")
        return self.key, stem + b"checkpoints", stem + b"archive", stem + b"facts", stem + b"presence"
