"""One table's keys in Redis: its log, its checkpoints, its packed log and the facts that are no part of the game."""

import hashlib
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from continental_protocol.errors import Code, Refused
from continental_server.store.redis import OnReply, Redis, Script, ignore, load_scripts, read_lua, slot_of
from continental_server.store.rows import REVISION_STEP, EntryId, Row, flattened, revision_of
from continental_server.store.segments import Checkpoint, PackedLog
from continental_table.entries import AnyEntry
from continental_table.formats.log import encode_entry
from continental_table.table import Table

# Other nodes get this long to read a finished game's last entries before only the packed log is left.
GRACE_SECONDS = 30
# Redis notes who is at a finished game's table for this long after the last of them came or went.
LINGER_SECONDS = 3600
NODE = secrets.token_hex(4).encode()
# A message on a table's channel starts with one of these and the sender's id, or else only says to read the log.
APPENDED, PRESENCE_CHANGED, NOTICE = b"=", b"?", b"!"
OWN_APPEND = APPENDED + NODE
TABLE_ID_LENGTH = 24
TABLE_ID = re.compile(rf"[a-z2-7]{{{TABLE_ID_LENGTH}}}")

_SCRIPTS = load_scripts(
    __file__, GRACE_SECONDS=GRACE_SECONDS, LINGER_SECONDS=LINGER_SECONDS, REVISION_STEP=REVISION_STEP
)
_APPEND, _APPEND_NEXT = (
    Script(read_lua(Path(__file__).with_name("appending.lua"), ONLY_NEXT=on), publishes=True) for on in (False, True)
)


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
        self._redis.run(self.slot, _SCRIPTS["checkpoint"], (len(keys), *keys, last_id, table.seq, checkpoint), ignore)

    def notify(self) -> None:
        """Tells the other nodes to read. They also read unasked, so a lost notification only delays them."""
        self._redis.send(self.slot, ("SPUBLISH", self.key, NODE), ignore)

    # All else.

    async def publish(self, notice: bytes, own_node_too: bool = False) -> None:
        """For the other nodes that have the table open now. It is not stored."""
        sender = bytes(len(NODE)) if own_node_too else NODE
        await self._redis.call("SPUBLISH", self.key, NOTICE + sender + notice)

    async def create(self, entries: list[AnyEntry], origin: str, unattended: bool) -> bool:
        """False if the table exists already."""
        fields = [field for entry in entries for field in encode_entry(entry)]
        return bool(await self._redis.evaluate(_SCRIPTS["create"], self._keys(), origin, int(unattended), *fields))

    async def probe(self, up_to_seq: int | None = None) -> Probe:
        """Gives the newest checkpoint, or the newest one at or before that step."""
        highest = "+inf" if up_to_seq is None else up_to_seq
        *stored, finished, origin, unattended = await self._redis.evaluate(_SCRIPTS["probe"], self._keys(), highest)
        return Probe._make((*stored, bool(finished), (origin or b"").decode(), unattended == b"1"))

    async def holds(self, last_id: EntryId) -> bool:
        """Whether a state that was folded up to this entry still stands: not deleted, revised or lost in a failover."""
        probe = await self.probe()
        if probe.live:
            return bool(await self._redis.call("XRANGE", self.key, last_id, last_id))
        stored_id = Checkpoint.last_id_of(probe.final_checkpoint) if probe.final_checkpoint else probe.archived
        return stored_id is not None and revision_of(stored_id) <= revision_of(last_id)

    async def rows(self, after: Checkpoint | None = None) -> list[Row]:
        return [row async for page in self._redis.pages(self.key, after.last_id if after else b"0") for row in page]

    async def packed(self) -> PackedLog | None:
        log, checkpoint = await self._redis.call("HMGET", self.key_of("archive"), "log", "checkpoint")
        return PackedLog(log, checkpoint) if log else None

    async def pack(self, packed: PackedLog, last_id: EntryId) -> bool:
        """Puts a finished game's packed log in the stream's place. False if it lacks that ending, or is packed."""
        return bool(await self._redis.evaluate(_SCRIPTS["pack"], self._keys(), last_id, *packed))

    async def mark_archived(self, packed: PackedLog, last_id: EntryId, copy_seconds: float) -> bool:
        """The archive has the finished game, so Redis holds its copy only for a while. False if that is another."""
        digest, copy_ms = hashlib.sha1(packed.log, usedforsecurity=False).hexdigest(), max(1, int(copy_seconds * 1000))
        return bool(await self._redis.evaluate(_SCRIPTS["mark_archived"], self._keys(), digest, last_id, copy_ms))

    async def evict(self, last_id: EntryId, archived: bool) -> bool:
        """Drops an unfinished table, which is gone unless it is `archived`. False if somebody has come to it."""
        return bool(await self._redis.evaluate(_SCRIPTS["evict"], self._keys(), last_id, int(archived)))

    async def restore(self, table: Table, rows: list[Row]) -> None:
        """Brings an evicted log back with its old ids, unless another node has."""
        last_id, fields = rows[-1][0], flattened(rows)
        await self._redis.evaluate(_SCRIPTS["restore"], self._keys(), last_id, *fields)
        await self._redis.evaluate(
            _SCRIPTS["checkpoint"], self._keys(), last_id, table.seq, Checkpoint.encode(table, last_id)
        )

    async def outline(self) -> bytes | None:
        """What `save_outline` noted of a game that only the archive has, unless it has been played on since."""
        outline: bytes | None = await self._redis.evaluate(_SCRIPTS["outline"], self._keys())
        return outline

    async def save_outline(self, last_id: EntryId, outline: bytes) -> None:
        await self._redis.evaluate(_SCRIPTS["save_outline"], self._keys(), last_id, outline)

    # For an erasure. Each does nothing if the game has moved on to another form since it was read.

    async def revise(self, last_id: EntryId, changed: list[Row]) -> None:
        """Stores the stream again under new ids, with these rows in place of those that have their ids."""
        await self._redis.evaluate(_SCRIPTS["revise"], self._keys(), last_id, *flattened(changed))

    async def replace_packed(self, packed: PackedLog) -> None:
        await self._redis.evaluate(_SCRIPTS["replace_packed"], self._keys(), *packed)

    async def replace_archived(self, old_id: EntryId, new_id: EntryId) -> None:
        await self._redis.evaluate(_SCRIPTS["replace_archived"], self._keys(), old_id, new_id)

    # For other losses.

    async def forget_archived(self) -> bool:
        """For an archive that is lost. False if Redis has no copy of the game, which is then gone."""
        return bool(await self._redis.evaluate(_SCRIPTS["forget_archived"], self._keys()))

    async def delete(self) -> bool:
        """False if Redis held nothing of the table."""
        return bool(await self._redis.evaluate(_SCRIPTS["delete"], self._keys()))

    def _keys(self) -> tuple[bytes, ...]:
        stem = self.key_of("")
        return self.key, stem + b"checkpoints", stem + b"archive", stem + b"facts", stem + b"presence"
