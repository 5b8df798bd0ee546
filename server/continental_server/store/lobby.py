"""The list of public tables."""

import msgspec

from continental_protocol.frames import TableRow
from continental_server.store.redis.client import Redis, Script
from continental_server.store.redis.link import ignore
from continental_server.store.redis.topology import slot_of
from continental_table.table import Table

LISTED = 100
# A row lapses unless a node with a viewer renews it. Tables with free seats last longer, and so list first.
_WAITING_MS, _PLAYING_MS = 10 * 60_000, 3 * 60_000

_KEYS = (b"continental:{lobby}:lapses", b"continental:{lobby}:rows")

# A row starts with its step's number, so that a node that lags cannot put back an older one.
_POST = Script("""
for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 20)) do
    redis.call('ZREM', KEYS[1], id)
    redis.call('HDEL', KEYS[2], id)
end
if (redis.call('HGET', KEYS[2], ARGV[2]) or ''):sub(1, 12) <= ARGV[4]:sub(1, 12) then
    redis.call('ZADD', KEYS[1], ARGV[3], ARGV[2])
    redis.call('HSET', KEYS[2], ARGV[2], ARGV[4])
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ARGV[5]) end
""")
_LIST = Script(f"""
local ids = redis.call('ZREVRANGEBYSCORE', KEYS[1], '+inf', '(' .. ARGV[1], 'LIMIT', 0, {LISTED})
return #ids > 0 and redis.call('HMGET', KEYS[2], unpack(ids)) or {{}}
""")


def row_of(table: Table) -> TableRow:
    names = [seat.name if seat else None for seat in table.seats]
    return TableRow(table.id, table.status, names.count(None), table.setup.rules.preset, names)


class Lobby:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_KEYS[0])
        self._decode = msgspec.msgpack.Decoder(TableRow).decode

    def post(self, row: TableRow, seq: int) -> None:
        now = self._redis.now(self._slot)
        lapses = 0 if row.status == "finished" else now + (_WAITING_MS if row.free_seats else _PLAYING_MS)
        stored = b"%012d" % seq + msgspec.msgpack.encode(row)
        self._redis.run(self._slot, _POST, (2, *_KEYS, now, row.table, lapses, stored, _WAITING_MS), ignore)

    async def tables(self) -> list[TableRow]:
        rows = await self._redis.evaluate(_LIST, _KEYS, self._redis.now(self._slot))
        return [self._decode(row[12:]) for row in rows]
