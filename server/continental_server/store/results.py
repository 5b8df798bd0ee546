"""The results log: one entry for each game that has ended, in the order in which they were settled."""

from collections.abc import AsyncIterator

import msgspec

from continental_server.store.redis import Redis, Script
from continental_table.table import Table

FORMAT = 1
PAGE = 500

# Redis fits this many characters in 16 bytes, and a whole id in 32. They hold 70 random bits.
SHORT_ID = 14

_LOG = b"continental:{results}:log"

# A game is entered once. Only a failover can give it another ending, which then takes the first one's place.
_ADD = Script(f"""
local id = redis.call('HGET', KEYS[2], ARGV[1])
if id then
    if redis.call('XRANGE', KEYS[1], id, id)[1][2][4] == ARGV[3] then return end
    redis.call('XDEL', KEYS[1], id)
end
redis.call('HSET', KEYS[2], ARGV[1], redis.call('XADD', KEYS[1], '*', '{FORMAT}', ARGV[2], 'at', ARGV[3]))
""")
_FIND = Script("""
local found = {}
for i, short_id in ipairs(ARGV) do
    local id = redis.call('HGET', KEYS[i + 1], short_id)
    found[i] = id and redis.call('XRANGE', KEYS[1], id, id)[1][2][2]
end
return found
""")
_REMOVE = Script("""
local id = redis.call('HGET', KEYS[2], ARGV[1])
if id then redis.call('XDEL', KEYS[1], id) end
redis.call('HDEL', KEYS[2], ARGV[1])
""")


class Result(msgspec.Struct, array_like=True):
    """How a game ended. The lists are by seat, and a house bot's seat has no player. Stored by position."""

    table: str
    at: int
    players: list[str | None]
    names: list[str]
    totals: list[int]
    winners: list[int]
    away: list[int] = []  # the players' seats that a house bot finished
    ended_early: bool = False

    @classmethod
    def of(cls, table: Table) -> "Result":
        assert table.game and table.game.winners
        players, names = [seat.player for seat in table.players], [seat.name for seat in table.players]
        away = [number for number, seat in enumerate(table.players) if seat.away]
        return cls(table.id, table.at, players, names, table.game.totals, table.game.winners, away, table.ended_early)


class Results:
    """Holds each result once. Players' lists hold only the starts of tables' ids, and look them up here."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._decode = msgspec.msgpack.Decoder(Result).decode

    async def add(self, result: Result) -> None:
        """Safe to repeat."""
        keys = (_LOG, _index_key(result.table))
        await self._redis.evaluate(_ADD, keys, result.table[:SHORT_ID], msgspec.msgpack.encode(result), result.at)

    async def find(self, table_ids: list[str]) -> list[Result]:
        """Takes whole ids or short ones. In the order asked for, less those that have no result."""
        keys = (_LOG, *map(_index_key, table_ids))
        found = await self._redis.evaluate(_FIND, keys, *(table_id[:SHORT_ID] for table_id in table_ids))
        results = [
            (table_id, self._decode(stored)) for table_id, stored in zip(table_ids, found, strict=True) if stored
        ]
        return [result for table_id, result in results if result.table.startswith(table_id)]

    async def newest_first(self) -> AsyncIterator[Result]:
        """Reads a page at a time."""
        start = b"+"
        while page := await self._redis.call("XREVRANGE", _LOG, start, "-", "COUNT", PAGE):
            for _, fields in page:
                yield self._decode(fields[1])
            start = b"(" + page[-1][0]

    async def remove(self, table_id: str) -> None:
        if await self.find([table_id]):  # and not another whose id starts alike
            await self._redis.evaluate(_REMOVE, (_LOG, _index_key(table_id)), table_id[:SHORT_ID])

    async def count(self) -> int:
        return int(await self._redis.call("XLEN", _LOG))


def _index_key(table_id: str) -> bytes:
    """One of 1,024 hashes from a short id to its entry in the log. Redis packs a small hash into half the room."""
    return f"continental:{{results}}:ids:{table_id[:2]}".encode()
