"""Parts of a table's log, in the forms in which they are read and kept."""

import zlib
from typing import NamedTuple

import msgspec

from continental_rules.options import shared
from continental_server.store.rows import EntryId, Row, entry_of, stamp_of
from continental_table.entries import Created
from continental_table.formats import checkpoint as checkpoint_format
from continental_table.table import Table


class Checkpoint(msgspec.Struct, array_like=True):
    """A table's state after the entry `last_id`. It only saves folding, so one of another format is passed over."""

    format: int
    last_id: EntryId
    table: bytes

    @classmethod
    def encode(cls, table: Table, last_id: EntryId) -> bytes:
        return msgspec.msgpack.encode(cls(checkpoint_format.FORMAT, last_id, checkpoint_format.save(table)))

    @classmethod
    def decode(cls, stored: bytes | None) -> "Checkpoint | None":
        checkpoint = msgspec.msgpack.decode(stored, type=cls) if stored else None
        return checkpoint if checkpoint and checkpoint.format == checkpoint_format.FORMAT else None

    @classmethod
    def last_id_of(cls, stored: bytes) -> EntryId:
        """Whatever its format."""
        return msgspec.msgpack.decode(stored, type=cls).last_id


class LogSegment(NamedTuple):
    """The rows that follow a checkpoint, or without one, the log from its start."""

    checkpoint: Checkpoint | None
    rows: list[Row]

    def begin(self, table_id: str) -> tuple[Table, EntryId]:
        """The table to fold the rows into, and the id of the last entry that it has taken in."""
        if self.checkpoint:
            return checkpoint_format.restore(self.checkpoint.table), self.checkpoint.last_id
        created, first_id = entry_of(self.rows[0]), self.rows[0][0]
        assert isinstance(created, Created)
        created.rules = shared(created.rules)
        return Table.create(table_id, created, stamp_of(first_id)), first_id


class PackedLog(NamedTuple):
    """A whole log, compressed to an eighth of what it takes as a stream, with a checkpoint at its end."""

    log: bytes
    checkpoint: bytes

    @classmethod
    def of(cls, rows: list[Row], checkpoint: bytes) -> "PackedLog":
        return cls(zlib.compress(msgspec.msgpack.encode(rows), level=3), checkpoint)

    def rows(self) -> list[Row]:
        rows: list[Row] = msgspec.msgpack.decode(zlib.decompress(self.log))
        return rows

    def latest(self) -> LogSegment:
        """The shortest way to the state at its end."""
        checkpoint = Checkpoint.decode(self.checkpoint)
        return LogSegment(checkpoint, [] if checkpoint else self.rows())
