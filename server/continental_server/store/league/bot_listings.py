"""The bots that are online and accept challenges."""

from collections.abc import Sequence

import msgspec

from continental_server.store.redis import Redis, Script, slot_of

RENEW_SECONDS = 8
LISTED = 200
_LAPSE_MS = 20_000

_KEYS = (b"continental:{league}:offers", b"continental:{league}:offer-lapses")

_POST = Script(f"""
for _, player in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', ARGV[1], 'LIMIT', 0, 200)) do
    redis.call('HDEL', KEYS[1], player)
    redis.call('ZREM', KEYS[2], player)
end
for i = 2, #ARGV, 2 do
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
    redis.call('ZADD', KEYS[2], ARGV[1] + {_LAPSE_MS}, ARGV[i])
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, {_LAPSE_MS}) end
""")
_REMOVE = Script("redis.call('HDEL', KEYS[1], ARGV[1]) redis.call('ZREM', KEYS[2], ARGV[1])")
_FIND = Script("""
local lapses_at = tonumber(redis.call('ZSCORE', KEYS[2], ARGV[2]) or 0)
return lapses_at > tonumber(ARGV[1]) and redis.call('HGET', KEYS[1], ARGV[2])
""")
_LIST = Script(f"""
local players = redis.call('ZRANGEBYSCORE', KEYS[2], ARGV[1], ARGV[1] + {2 * _LAPSE_MS}, 'LIMIT', 0, {LISTED})
return #players > 0 and redis.call('HMGET', KEYS[1], unpack(players)) or {{}}
""")


class BotListing(msgspec.Struct, array_like=True):
    """A bot, and the limits within which it accepts challenges, as in `accept_challenges`."""

    player: str
    handle: str
    tables: int
    presets: list[str] | None
    min_turn_ms: int
    challengers: list[str] | None


_decode = msgspec.msgpack.Decoder(BotListing).decode


class BotListings:
    """A listing lapses unless the bot's node posts it again every `RENEW_SECONDS`."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._slot = slot_of(_KEYS[0])

    async def post(self, listings: Sequence[BotListing]) -> None:
        words = [word for listing in listings for word in (listing.player, msgspec.msgpack.encode(listing))]
        await self._redis.evaluate(_POST, _KEYS, self._redis.now(self._slot), *words)

    async def remove(self, player_id: str) -> None:
        await self._redis.evaluate(_REMOVE, _KEYS, player_id)

    async def find(self, player_id: str) -> BotListing | None:
        stored = await self._redis.evaluate(_FIND, _KEYS, self._redis.now(self._slot), player_id)
        return _decode(stored) if stored else None

    async def all(self) -> list[BotListing]:
        """At most `LISTED`."""
        return list(map(_decode, await self._redis.evaluate(_LIST, _KEYS, self._redis.now(self._slot))))
