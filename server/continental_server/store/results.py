"""The results log: one entry for each game that has ended, in the order in which they were settled."""

from collections.abc import AsyncIterator

import msgspec

from continental_server.store.redis import Redis, Script
from continental_table.table import Table

FORMAT = 1
PAGE = 500

_KEYS = (b"continental:{results}:log", b"continental:{results}:ids")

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
for _, id in ipairs(redis.call('HMGET', KEYS[2], unpack(ARGV))) do
    if id then found[#found + 1] = redis.call('XRANGE', KEYS[1], id, id)[1][2][2] end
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
    """Holds each result once. Players' lists hold only tables' ids, and look them up here."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._decode = msgspec.msgpack.Decoder(Result).decode

    async def add(self, result: Result) -> None:
        """Safe to repeat."""
        await self._redis.evaluate(_ADD, _KEYS, result.table, msgspec.msgpack.encode(result), result.at)

    async def find(self, table_ids: list[str]) -> list[Result]:
        """In the order asked for, less those that have no result."""
        return list(map(self._decode, await self._redis.evaluate(_FIND, _KEYS, *table_ids))) if table_ids else []

    async def newest_first(self) -> AsyncIterator[Result]:
        """Reads a page at a time."""
        start = b"+"
        while page := await self._redis.call("XREVRANGE", _KEYS[0], start, "-", "COUNT", PAGE):
            for _, fields in page:
                yield self._decode(fields[1])
            start = b"(" + page[-1][0]

    async def remove(self, table_id: str) -> None:
        await self._redis.evaluate(_REMOVE, _KEYS, table_id)

    async def count(self) -> int:
        return int(await self._redis.call("XLEN", _KEYS[0]))
