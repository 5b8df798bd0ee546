"""Handles: the unique names under which players are rated."""

from collections.abc import AsyncIterator

import msgspec

from continental_protocol.commands import Ladder
from continental_protocol.handles import clean_handle, look_alike_keys, same_handle
from continental_server.store.league.generations import BANNED, HANDLES, KEYS
from continental_server.store.redis import Redis, load_scripts

_SCRIPTS = load_scripts(__file__)


class Handle(msgspec.Struct, array_like=True):
    """A player's handle. Stored by position."""

    player: str
    name: str
    bot: bool
    since: int
    version: str | None = None
    older_rules_only: bool = False  # a bot whose last word lacked `any_rules`

    @property
    def ladder(self) -> Ladder:
        return "bots" if self.bot else "people"


decode_handle = msgspec.msgpack.Decoder(Handle).decode


class Handles:
    """Gives each player at most one handle, and no two players handles that look alike."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def claim(self, player_id: str, name: str, bot: bool) -> Handle | None:
        """The player's handle, which is an older one if they had one. None if the name is taken."""
        stored = msgspec.msgpack.encode(Handle(player_id, name, bot, self._redis.now()))
        held = await self._redis.evaluate(_SCRIPTS["claim"], KEYS, player_id, stored, *look_alike_keys(name))
        return decode_handle(held) if held else None

    async def update(self, handle: Handle, **changes: object) -> Handle:
        """Stores nothing if nothing changes."""
        if (changed := msgspec.structs.replace(handle, **changes)) != handle:
            stored = msgspec.msgpack.encode(changed)
            await self._redis.evaluate(_SCRIPTS["replace"], KEYS, handle.player, handle.name, stored)
        return changed

    async def of(self, player_id: str) -> Handle | None:
        stored = await self._redis.call("HGET", HANDLES, player_id)
        return decode_handle(stored) if stored else None

    async def find(self, text: str, banned_too: bool = False) -> Handle | None:
        """Takes a handle in any letter case, or any other text."""
        try:
            name = clean_handle(text)
        except ValueError:
            return None
        found = await self._redis.evaluate(_SCRIPTS["find"], KEYS, look_alike_keys(name)[0])
        if not found or (found[2] and not banned_too):
            return None
        handle = decode_handle(found[1])
        return handle if same_handle(handle.name, name) else None

    async def all(self) -> AsyncIterator[Handle]:
        """For an operator. In no order, and one may come twice."""
        cursor = None
        while cursor != b"0":
            cursor, fields = await self._redis.call("HSCAN", HANDLES, cursor or 0, "COUNT", 500)
            for stored in fields[1::2]:
                yield decode_handle(stored)

    async def is_banned(self, player_id: str) -> bool:
        return bool(await self._redis.call("SISMEMBER", BANNED, player_id))

    async def set_banned(self, player_id: str, banned: bool) -> None:
        """A banned player keeps their handle and rating, but neither is shown."""
        await self._redis.evaluate(_SCRIPTS["set_banned"], KEYS, player_id, "SADD" if banned else "SREM")

    async def free(self, handle: Handle) -> None:
        """Anybody may then register the name. The player's rating comes back with their next handle."""
        await self._redis.evaluate(_SCRIPTS["free"], KEYS, handle.player, *look_alike_keys(handle.name))
