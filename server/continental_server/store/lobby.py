"""The list of public tables."""

import msgspec

from continental_protocol.frames import TableRow
from continental_server.store.redis import Redis, ignore, load_scripts, slot_of
from continental_table.hiding import public_names
from continental_table.table import Table

LISTED = 100
# A row lapses unless a node with a connected player renews it.
LAPSE_SECONDS = 25

_KEYS = tuple(b"continental:{listing}:" + part for part in (b"lapses", b"order", b"rows", b"owners", b"counts"))

_SCRIPTS = load_scripts(__file__, LISTED=LISTED, LAPSE_SECONDS=LAPSE_SECONDS)


def row_of(table: Table) -> TableRow:
    names = public_names(table)
    host = table.held_seat(table.host or table.setup.creator)
    free, offered = len(table.free_seats), len(table.offered)
    return TableRow(table.id, table.status, free, table.setup.rules.preset, names, offered, host)


class Lobby:
    """Holds a row for each public table. A lost write does no lasting harm, as rows are renewed or lapse."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_KEYS[0])
        self._decode = msgspec.msgpack.Decoder(TableRow).decode

    def post(self, table: Table, origin: str, renew: bool = True) -> None:
        """Writes the table's row as it is now. That of a finished or private table lapses at once.

        Without `renew`, it only corrects a row that is there, which lapses when it would have.
        """
        now, row = self._redis.now(self._slot), row_of(table)
        is_listed = table.setup.public and table.status != "finished"
        lapse = 0 if not is_listed else now + LAPSE_SECONDS * 1000 if renew else ""
        stored, is_full = b"%012d" % table.seq + msgspec.msgpack.encode(row), not row.free_seats + row.offered_seats
        arguments = (now, table.id, lapse, stored, int(is_full), f"a:{origin}", f"p:{table.setup.creator}")
        self._redis.run(self._slot, _SCRIPTS["post"], (len(_KEYS), *_KEYS, *arguments), ignore)

    async def remove(self, table_id: str) -> None:
        await self._redis.evaluate(_SCRIPTS["remove"], _KEYS, self._redis.now(self._slot), table_id)

    async def tables(self) -> list[TableRow]:
        rows = await self._redis.evaluate(_SCRIPTS["list"], _KEYS, self._redis.now(self._slot))
        return [self._decode(row[12:]) for row in rows]
