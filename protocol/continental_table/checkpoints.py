"""A table's state as bytes, so that loading it need not start from the first entry."""

import msgspec

from continental_rules.options import shared
from continental_table.table import Table

# Raise this when the fields of a `Table` change. Checkpoints are only a shortcut, so older ones are
# passed over, and the log is folded from its start.
CHECKPOINT_FORMAT = 1

_decoder = msgspec.msgpack.Decoder(Table)


def save(table: Table) -> bytes:
    return msgspec.msgpack.encode(table)


def restore(checkpoint: bytes) -> Table:
    table = _decoder.decode(checkpoint)
    table.setup.rules = shared(table.setup.rules)
    if table.game:
        table.game.rules = table.setup.rules
    return table
