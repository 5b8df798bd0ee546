"""The ladders' queues."""

import secrets
from collections.abc import Sequence

import msgspec

from continental_protocol.commands import Ladder
from continental_server.store.league.agenda import Agenda
from continental_server.store.league.matches import ADD_MATCH, Match, match_keys, match_words
from continental_server.store.redis import Redis, Script

LAPSE_MS = 4_000
# How long it is remembered that a seek has got its match, so that a late renewal does not put it back.
SERVED_MS = 120_000
MOST_PAIRED = 1_000

_PRELUDE = """
local seeks, lapses, served, turn = unpack(KEYS)
local function id_of(seek) return seek and cmsgpack.unpack(seek)[1] end
local function remove(player)
    redis.call('HDEL', seeks, player)
    redis.call('ZREM', lapses, player)
end
"""
_RENEW = Script(f"""{_PRELUDE}
local held = {{}}
for i = 2, #ARGV, 2 do
    local player, seek = ARGV[i], ARGV[i + 1]
    if redis.call('ZSCORE', served, id_of(seek)) then
        held[i / 2] = false
    else
        redis.call('HSETNX', seeks, player, seek)
        redis.call('ZADD', lapses, ARGV[1] + {LAPSE_MS}, player)
        held[i / 2] = redis.call('HGET', seeks, player)
    end
end
return held
""")
_WITHDRAW = Script(f"""{_PRELUDE}
if id_of(redis.call('HGET', seeks, ARGV[1])) ~= ARGV[2] then return 0 end
remove(ARGV[1])
return 1
""")
# A time that lies far ahead was written before the clock was set back.
_WAITING = Script(f"""{_PRELUDE}
if math.abs(ARGV[1] - (redis.call('GET', turn) or 0)) < tonumber(ARGV[2]) then return {{}} end
redis.call('ZREMRANGEBYSCORE', served, '-inf', ARGV[1] - {SERVED_MS})
redis.call('SET', turn, ARGV[1], 'PX', {LAPSE_MS})
local function between(from, to) return redis.call('ZRANGEBYSCORE', lapses, from, to, 'LIMIT', 0, {MOST_PAIRED}) end
local lapsed = between('-inf', ARGV[1])
if #lapsed == 0 then lapsed = between(ARGV[1] + {2 * LAPSE_MS}, '+inf') end
for _, player in ipairs(lapsed) do remove(player) end
return #lapsed < {MOST_PAIRED} and redis.call('HRANDFIELD', seeks, {MOST_PAIRED}, 'WITHVALUES') or {{}}
""")
_SERVE = Script(f"""{_PRELUDE}{ADD_MATCH}
for i = 5, #ARGV, 2 do
    if id_of(redis.call('HGET', seeks, ARGV[i])) ~= ARGV[i + 1] then return 0 end
end
for i = 5, #ARGV, 2 do
    remove(ARGV[i])
    redis.call('ZADD', served, ARGV[4], ARGV[i + 1])
end
redis.call('PEXPIRE', served, {SERVED_MS})
add_match(5)
return 1
""")


class Seek(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """A player's wish for one rated game. `origin` stands for their address."""

    id: str
    ladder: Ladder
    player: str
    handle: str
    rating: int
    origin: str
    since: int


def new_seek_id() -> str:
    return secrets.token_hex(8)


_decode = msgspec.msgpack.Decoder(Seek).decode


class Seeks:
    """Holds at most one seek for a player. It lapses unless the node of their connection keeps renewing it."""

    def __init__(self, redis: Redis, agenda: Agenda) -> None:
        self._redis = redis
        self._agenda = agenda

    async def renew(self, ladder: Ladder, seeks: Sequence[Seek]) -> list[Seek | None]:
        """Puts in each that is missing. Gives its player's seek, perhaps an earlier one, or None once it is served."""
        words = [word for seek in seeks for word in (seek.player, msgspec.msgpack.encode(seek))]
        held = await self._redis.evaluate(_RENEW, _keys(ladder), self._agenda.now(), *words)
        return [_decode(stored) if stored else None for stored in held]

    async def withdraw(self, seek: Seek) -> bool:
        """False if the seek was no longer waiting."""
        return bool(await self._redis.evaluate(_WITHDRAW, _keys(seek.ladder), seek.player, seek.id))

    async def waiting(self, ladder: Ladder, turn_ms: int) -> list[Seek]:
        """Gives none if any node has asked within `turn_ms`, which only saves work."""
        fields = await self._redis.evaluate(_WAITING, _keys(ladder), self._agenda.now(), turn_ms)
        return list(map(_decode, fields[1::2]))

    async def serve(self, ladder: Ladder, match: Match) -> None:
        """Turns the seeks into their match in one step, unless one of them has gone."""
        seeks = [word for seat in match.seats if seat.player for word in (seat.player, seat.seek)]
        keys = (*_keys(ladder), *match_keys(match))
        if await self._redis.evaluate(_SERVE, keys, *match_words(match, self._agenda.now()), *seeks):
            self._agenda.changed.set()


def _keys(ladder: Ladder) -> tuple[bytes, ...]:
    return tuple(f"continental:{{league}}:{ladder}:{part}".encode() for part in ("seeks", "lapses", "served", "turn"))
