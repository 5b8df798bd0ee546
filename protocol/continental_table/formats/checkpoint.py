"""A table's state as bytes, so that loading it need not start from the first entry."""

import hashlib

import msgspec

from continental_rules.options import shared
from continental_table.formats import log
from continental_table.formats.shape import shape_of
from continental_table.table import Table

# Store this beside a checkpoint, and pass over one with any other number: the log gives the same state.
# It is a digest of the shape of `Table`, so it changes by itself with any field. The log's shape is in it too, or a
# checkpoint could carry a node past an entry that it must refuse. Six bytes are exact as a double.
_shapes = [shape_of(Table), shape_of(log.VERSIONS[-1].shape)]
FORMAT: int = int.from_bytes(hashlib.sha256(msgspec.json.encode(_shapes)).digest()[:6])

_decoder = msgspec.msgpack.Decoder(Table)


def save(table: Table) -> bytes:
    return msgspec.msgpack.encode(table)


def restore(checkpoint: bytes) -> Table:
    """Only for a checkpoint that was saved under this `FORMAT`."""
    table = _decoder.decode(checkpoint)
    table.setup.rules = shared(table.setup.rules)
    if table.game:
        table.game.rules = table.setup.rules
    return table
