"""The bots that are online and accept challenges."""

from collections.abc import Sequence

import msgspec

from continental_server.store.redis import Redis, load_scripts, slot_of

RENEW_SECONDS = 8
LISTED = 200
_LAPSE_MS = 20_000

_KEYS = (b"continental:{league}:offers", b"continental:{league}:offer-lapses")

_SCRIPTS = load_scripts(__file__, LAPSE_MS=_LAPSE_MS, LISTED=LISTED)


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
        await self._redis.evaluate(_SCRIPTS["post"], _KEYS, self._redis.now(self._slot), *words)

    async def remove(self, player_id: str) -> bool:
        return bool(await self._redis.evaluate(_SCRIPTS["remove"], _KEYS, player_id))

    async def find(self, player_id: str) -> BotListing | None:
        stored = await self._redis.evaluate(_SCRIPTS["find"], _KEYS, self._redis.now(self._slot), player_id)
        return _decode(stored) if stored else None

    async def all(self) -> list[BotListing]:
        """At most `LISTED`."""
        return list(map(_decode, await self._redis.evaluate(_SCRIPTS["list"], _KEYS, self._redis.now(self._slot))))
