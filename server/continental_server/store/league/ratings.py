"""The ratings as folded so far from the results log, and how the fold is moved on."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, TypeAlias

import msgspec

from continental_protocol.commands import Ladder
from continental_server.store.league.generations import KEYS, PRELUDE, part
from continental_server.store.league.handles import Handle, decode_handle
from continental_server.store.redis import Redis, Script
from continental_server.store.results import Result

# Of the log's entries, so many are looked at in one step, and so many of the rated ones are folded.
SCANNED, FOLDED = 200, 25
HISTORY_POINTS = 100

# Ratings by an earlier model are folded afresh, and those by a later one are left to the nodes that know it.
_UNFOLDED = Script(f"""{PRELUDE}
local model = tonumber(redis.call('HGET', progress, 'model') or ARGV[1])
if model > tonumber(ARGV[1]) then return false end
if model < tonumber(ARGV[1]) then
    redis.call('HSET', progress, 'model', ARGV[1])
    refold()
end
local generation, cursor, swept = unpack(redis.call('HMGET', progress, 'building', 'cursor', 'swept'))
cursor = cursor or '0'
local entries, rated, last = redis.call('XRANGE', log, '(' .. cursor, '+', 'COUNT', {SCANNED}), {{}}, cursor
for _, entry in ipairs(entries) do
    if #rated == {FOLDED} then break end
    last = entry[1]
    local result = entry[2][5] and entry[2][2]
    if result and redis.call('SISMEMBER', voided, cmsgpack.unpack(result)[1]) == 0 then rated[#rated + 1] = result end
end
local at_end = #entries < {SCANNED} and #rated < {FOLDED}
return {{generation or '0', shown, swept or '0', cursor, last, at_end and 1 or 0, rated}}
""")
_UNMOVED = f"""{PRELUDE}
if building ~= ARGV[1] or (redis.call('HGET', progress, 'cursor') or '0') ~= ARGV[2] then return false end
"""
_BEFORE = Script(f"""{_UNMOVED}
local found = {{}}
for i = 3, #ARGV, 2 do found[#found + 1] = redis.call('HGET', part(building, ARGV[i], 'values'), ARGV[i + 1]) end
return found
""")
# If a failover has lost the last entry, the games will be entered again, and must not count now as well.
_ADVANCE = Script(f"""{_UNMOVED}
if ARGV[3] ~= ARGV[2] and #redis.call('XRANGE', log, ARGV[3], ARGV[3]) == 0 then return false end
redis.call('HSET', progress, 'cursor', ARGV[3], 'model', ARGV[5])
if ARGV[4] == '1' then redis.call('HSET', progress, 'shown', building) end
for i = 6, #ARGV, 3 do
    local player, rating, game = unpack(ARGV, i, i + 2)
    local values, order, games = unpack(KEYS, i + 1, i + 3)
    redis.call('HSET', values, player, rating)
    redis.call('RPUSH', games, game)
    if listed(player) then redis.call('ZADD', order, rating:match('%S+'), player) end
end
return 1
""")
_SWEEP = Script(f"""{PRELUDE}
local old = tonumber(redis.call('HGET', progress, 'swept') or 0)
if old >= tonumber(shown) then return 0 end
for _, ladder in ipairs(ladders) do
    local players = redis.call('HRANDFIELD', part(old, ladder, 'values'), 200)
    for _, player in ipairs(players) do
        redis.call('UNLINK', part(old, ladder, player))
        redis.call('ZREM', part(old, ladder, 'order'), player)
        redis.call('HDEL', part(old, ladder, 'values'), player)
    end
    if #players > 0 then return 1 end
end
redis.call('HSET', progress, 'swept', old + 1)
return 1
""")
_REFOLD = Script(f"{PRELUDE} refold()")
_VOID = Script(f"{PRELUDE} if redis.call(ARGV[2], voided, ARGV[1]) == 1 then refold() end")

_PAGE = Script(f"""{PRELUDE}
local order = part(shown, ARGV[1], 'order')
local players = redis.call('ZREVRANGE', order, ARGV[2], ARGV[3])
if #players == 0 then return {{redis.call('ZCARD', order), {{}}, {{}}}} end
local ratings = redis.call('HMGET', part(shown, ARGV[1], 'values'), unpack(players))
return {{redis.call('ZCARD', order), redis.call('HMGET', handles, unpack(players)), ratings}}
""")
_OF = Script(f"{PRELUDE} return redis.call('HMGET', part(shown, ARGV[1], 'values'), unpack(ARGV, 2))")
_SCAN = Script(f"{PRELUDE} return redis.call('HSCAN', part(shown, ARGV[1], 'values'), ARGV[2], 'COUNT', 500)")
_CAREER = Script(f"""{PRELUDE}
local ladder, player = ARGV[1], ARGV[2]
local games = part(shown, ladder, player)
local played, history = redis.call('LLEN', games), {{}}
local points, stop = math.min(played, {HISTORY_POINTS}), math.min(played, tonumber(ARGV[3]))
for i = 0, points - 1 do
    history[i + 1] = redis.call('LINDEX', games, math.floor(i * (played - 1) / math.max(points - 1, 1)))
end
return {{
    redis.call('HGET', part(shown, ladder, 'values'), player),
    redis.call('ZREVRANK', part(shown, ladder, 'order'), player),
    stop > 0 and redis.call('LRANGE', games, math.max(stop - ARGV[4], 0), stop - 1) or {{}},
    history,
}}
""")

Rated: TypeAlias = tuple[Ladder, str]  # a player on a ladder


class Rating(NamedTuple):
    """The estimate of a player's strength, its standard deviation, and the games that it rests on."""

    mean: float
    deviation: float
    games: int

    def encode(self) -> str:
        return f"{self.mean!r} {self.deviation!r} {self.games}"

    @classmethod
    def decode(cls, stored: bytes) -> "Rating":
        mean, deviation, games = stored.split()
        return cls(float(mean), float(deviation), int(games))


class CareerGame(msgspec.Struct, array_like=True):
    """A player's rated game of that `number`, from 1, with the rating after it. `table` is a short id."""

    number: int
    table: str
    at: int
    rating: int
    deviation: int
    change: int


class Change(NamedTuple):
    """What one game did to one player."""

    who: Rated
    rating: Rating
    game: CareerGame


class Unfolded(NamedTuple):
    """The rated games between a generation's `cursor` and the entry `last`."""

    generation: int
    shown: int
    swept: int
    cursor: bytes
    last: bytes
    at_end: bool
    results: list[Result]

    @property
    def nothing_new(self) -> bool:
        return self.last == self.cursor and self.generation == self.shown


class Career(NamedTuple):
    """A player's part in a ladder. `rank` counts from 1, and both lists have the oldest game first."""

    rating: Rating | None
    rank: int | None
    games: list[CareerGame]
    history: list[CareerGame]


_decode_result = msgspec.msgpack.Decoder(Result).decode
_decode_game = msgspec.msgpack.Decoder(CareerGame).decode


class Ratings:
    """Any node may read what is `unfolded` and `advance` past it. Only the first succeeds, so a game counts once."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def unfolded(self, model: int) -> Unfolded | None:
        """None if the ratings are by a later model than the caller's."""
        if not (found := await self._redis.evaluate(_UNFOLDED, KEYS, model)):
            return None
        generation, shown, swept, cursor, last, at_end, results = found
        return Unfolded(
            int(generation), int(shown), int(swept), cursor, last, bool(at_end), list(map(_decode_result, results))
        )

    async def before(self, batch: Unfolded, players: Sequence[Rated]) -> dict[Rated, Rating] | None:
        """The ratings of those who had one before the batch. None if another node has moved on meanwhile."""
        arguments = [word for player in players for word in player]
        found = await self._redis.evaluate(_BEFORE, KEYS, batch.generation, batch.cursor, *arguments)
        if found is None:
            return None
        return {player: Rating.decode(stored) for player, stored in zip(players, found, strict=True) if stored}

    async def advance(self, batch: Unfolded, changes: Sequence[Change], model: int) -> bool:
        keys, arguments = list(KEYS), list[str | bytes]()
        for (ladder, player), rating, game in changes:
            keys += (part(batch.generation, ladder, name) for name in ("values", "order", player))
            arguments += (player, rating.encode(), msgspec.msgpack.encode(game))
        position = (batch.generation, batch.cursor, batch.last, int(batch.at_end), model)
        return bool(await self._redis.evaluate(_ADVANCE, tuple(keys), *position, *arguments))

    async def sweep(self) -> None:
        """Deletes the generations before the one that is shown."""
        while await self._redis.evaluate(_SWEEP, KEYS):
            pass

    async def refold(self) -> None:
        """Begins a new generation. The old one is shown until the new one has caught up."""
        await self._redis.evaluate(_REFOLD, KEYS)

    async def set_void(self, table_id: str, void: bool) -> None:
        await self._redis.evaluate(_VOID, KEYS, table_id, "SADD" if void else "SREM")

    async def page(self, ladder: Ladder, start: int, count: int) -> tuple[int, list[tuple[Handle, Rating]]]:
        """How many the ladder lists, and some of them, best first."""
        total, handles, ratings = await self._redis.evaluate(_PAGE, KEYS, ladder, start, start + count - 1)
        return total, [
            (decode_handle(one), Rating.decode(its)) for one, its in zip(handles, ratings, strict=True) if one
        ]

    async def of(self, ladder: Ladder, *player_ids: str) -> list[Rating | None]:
        found = await self._redis.evaluate(_OF, KEYS, ladder, *player_ids) if player_ids else []
        return [Rating.decode(stored) if stored else None for stored in found]

    async def all(self, ladder: Ladder) -> AsyncIterator[tuple[str, Rating]]:
        """For an operator. By player, and one may come twice."""
        cursor = None
        while cursor != b"0":
            cursor, fields = await self._redis.evaluate(_SCAN, KEYS, ladder, cursor or 0)
            for player, stored in zip(fields[::2], fields[1::2], strict=True):
                yield player.decode(), Rating.decode(stored)

    async def career(self, handle: Handle, up_to: int, count: int) -> Career:
        """With the last `count` games up to that number, and a history spread evenly over all of them."""
        found = await self._redis.evaluate(_CAREER, KEYS, handle.ladder, handle.player, up_to, count)
        rating, rank, games, history = found
        return Career(
            Rating.decode(rating) if rating else None,
            None if rank is None else rank + 1,
            list(map(_decode_game, games)),
            list(map(_decode_game, history)),
        )
