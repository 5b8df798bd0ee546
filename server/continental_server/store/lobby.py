"""The list of public tables."""

import asyncio
from contextlib import suppress

import msgspec

from continental_protocol.frames import TableRow
from continental_server.runtime.tasks import spawn
from continental_server.store.redis import Redis, Script, Unavailable, slot_of
from continental_table.table import Table

LISTED = 100
# A row lapses unless a node with a connected player renews it.
LAPSE_SECONDS = 25

_KEYS = tuple(b"continental:{listing}:" + part for part in (b"lapses", b"order", b"rows", b"owners", b"counts"))

_PRELUDE = """
local lapses, order, rows, owners, counts = unpack(KEYS)
local function remove(id)
    for owner in (redis.call('HGET', owners, id) or ''):gmatch('%S+') do
        if redis.call('HGET', counts, owner) == '1' then
            redis.call('HDEL', counts, owner)
        else
            redis.call('HINCRBY', counts, owner, -1)
        end
    end
    for _, key in ipairs({lapses, order}) do redis.call('ZREM', key, id) end
    for _, key in ipairs({rows, owners}) do redis.call('HDEL', key, id) end
end
for _, id in ipairs(redis.call('ZRANGEBYSCORE', lapses, '-inf', ARGV[1], 'LIMIT', 0, 200)) do remove(id) end
"""

# A table's rank is the number of rows that its creator and its address already have, so that everybody's first
# tables come before anybody's hundredth. The address counts only up to half of the list, which leaves room for
# a flooder's neighbour. The score holds, from the top: whether the table is full, its rank, and its age.
# A row starts with its step's number, so that a node that lags cannot put back an older one.
_POST = Script(f"""{_PRELUDE}
local now, id, lapse, row, full, address, creator = unpack(ARGV)
if (redis.call('HGET', rows, id) or ''):sub(1, 12) > row:sub(1, 12) then return end
local score = redis.call('ZSCORE', order, id)
if not score and lapse == '' then return end
if not score then
    redis.call('HSET', owners, id, address .. ' ' .. creator)
    local rank = math.min(redis.call('HINCRBY', counts, address, 1), {LISTED // 2})
    score = math.min(rank + redis.call('HINCRBY', counts, creator, 1), 500) * 2 ^ 42 - now
end
redis.call('ZADD', order, string.format('%.0f', score % 2 ^ 51 + full * 2 ^ 51), id)
if lapse ~= '' then redis.call('ZADD', lapses, lapse, id) end
redis.call('HSET', rows, id, row)
for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, {2 * LAPSE_SECONDS}) end
""")
_REMOVE = Script(f"{_PRELUDE} remove(ARGV[2])")
_LIST = Script(f"""{_PRELUDE}
local listed = {{}}
for _, id in ipairs(redis.call('ZRANGE', order, 0, {LISTED - 1})) do
    if tonumber(redis.call('ZSCORE', lapses, id)) > tonumber(ARGV[1]) then
        listed[#listed + 1] = redis.call('HGET', rows, id)
    end
end
return listed
""")


def row_of(table: Table) -> TableRow:
    names = [seat.name if seat else None for seat in table.seats]
    return TableRow(table.id, table.status, len(table.free_seats), table.setup.rules.preset, names)


class Lobby:
    """Holds a row for each public table. A lost write does no lasting harm, as rows are renewed or lapse."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_KEYS[0])
        self._decode = msgspec.msgpack.Decoder(TableRow).decode
        self._posting: set[asyncio.Task[None]] = set()

    def post(self, table: Table, origin: str, renew: bool = True) -> None:
        """Writes the table's row as it is now. That of a finished or private table lapses at once.

        Without `renew`, it only corrects a row that is there, which lapses when it would have.
        """
        lapse = self._redis.now(self._slot) + LAPSE_SECONDS * 1000 if renew else None
        if table.status == "finished" or not table.setup.public:
            lapse = 0
        task = spawn(self._post(row_of(table), table.seq, lapse, origin, table.setup.creator))
        self._posting.add(task)
        task.add_done_callback(self._posting.discard)

    async def remove(self, table_id: str) -> None:
        await self._redis.evaluate(_REMOVE, _KEYS, self._redis.now(self._slot), table_id)

    async def tables(self) -> list[TableRow]:
        """Shows all that this node had posted when it was called."""
        if self._posting:
            await asyncio.wait(self._posting)
        rows = await self._redis.evaluate(_LIST, _KEYS, self._redis.now(self._slot))
        return [self._decode(row[12:]) for row in rows]

    async def _post(self, row: TableRow, seq: int, lapse: int | None, origin: str, creator: str) -> None:
        now, stored = self._redis.now(self._slot), b"%012d" % seq + msgspec.msgpack.encode(row)
        owners = f"a:{origin}", f"p:{creator}"
        arguments = (now, row.table, "" if lapse is None else lapse, stored, int(not row.free_seats), *owners)
        with suppress(Unavailable):
            await self._redis.evaluate(_POST, _KEYS, *arguments)
