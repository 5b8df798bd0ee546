"""Players, who are known by the hashes of their tokens."""

import asyncio
import base64
import hmac
import secrets
from collections.abc import Collection
from dataclasses import dataclass

import msgspec

from continental_server.runtime.settings import Limits
from continental_server.store.player_notices import PlayerNotices
from continental_server.store.profiles import (
    DEVICE_ID_LENGTH,
    PlayerProfile,
    banned,
    code_key,
    device_of,
    hash_of,
    profile_key,
    token_key,
    unknown_token,
    unless_refused,
)
from continental_server.store.redis import Redis, load_scripts

# A device's last use is noted no more often, so that most of a flapping connection's `hello`s write nothing.
USE_MS = 60_000

_SCRIPTS = load_scripts(__file__, DEVICE_ID_LENGTH=DEVICE_ID_LENGTH, USE_MS=USE_MS)


@dataclass(slots=True)
class Player:
    """Who a connection speaks for, and the hash of the token by which it does."""

    id: str
    name: str
    token_hash: str
    kept_for_good: bool = False

    @property
    def device(self) -> str:
        return device_of(self.token_hash)


class PlayerStore:
    """Makes, finds and changes players. `profiles` describes what is stored.

    A player who has ever taken a seat, or had a code or a recovery key, is kept for good. Any other has just one token,
    and is forgotten in time. Whatever changes a name or takes a token's right away posts one of the `notices`, by which
    every node tells or ends the player's connections.
    """

    def __init__(self, redis: Redis, limits: Limits) -> None:
        self.notices = PlayerNotices(redis)
        self._redis = redis
        self._new_ms = int(limits.keep_new_player_seconds * 1000)
        # An organiser must not be forgotten before the invitation is.
        self._known_ms = int(max(limits.keep_player_seconds, limits.keep_waiting_table_seconds) * 1000)

    async def create(self, name: str, label: str | None = None, token: str | None = None) -> tuple[Player, str]:
        """The player and their token."""
        token = token or secrets.token_urlsafe(32)
        player = Player(secrets.token_hex(8), name, hash_of(token))
        await asyncio.gather(
            self._redis.call("SET", token_key(player.token_hash), pointer_to(player.id), "PX", self._new_ms),
            self.write_profile(player, label, self._new_ms),
        )
        return player, token

    async def find(self, token: str, label: str | None = None) -> Player:
        """Counts as a use of the token's device, which takes the label if one is given."""
        if player_id := await self._pointed_to(token_hash := hash_of(token)):
            return await self._visit(player_id, token_hash, label)
        raise unknown_token()

    async def holder_of(self, token: str) -> PlayerProfile | None:
        """The token's player, banned or not. This is no use of the token."""
        player_id = await self._pointed_to(token_hash := hash_of(token))
        profile = await self.profile(player_id) if player_id else None
        return profile if profile and token_hash in profile.tokens else None

    async def check(self, player: Player, lapsed_ok: bool = False) -> None:
        """Raises what `find` would now raise for the token by which the player came, and brings their name up to date.

        With `lapsed_ok`, one who was forgotten for their age while they were connected passes.
        """
        fields = ("name", f"token:{player.token_hash}", "banned")
        name, made_at, banned_at = await self._redis.call("HMGET", profile_key(player.id), *fields)
        if not made_at and (name or player.kept_for_good or not lapsed_ok):
            raise unknown_token()
        if banned_at:
            raise banned()
        if name:
            player.name = name.decode()

    async def profile(self, player_id: str) -> PlayerProfile | None:
        stored = [part.decode() for part in await self._redis.call("HGETALL", profile_key(player_id))]
        return PlayerProfile.of(player_id, dict(zip(stored[::2], stored[1::2], strict=True))) if stored else None

    async def names(self, player_ids: Collection[str], banned_too: bool = False) -> dict[str, str]:
        """By id, of those who exist."""
        asked = (self._redis.call("HMGET", profile_key(player_id), "name", "banned") for player_id in player_ids)
        found = zip(player_ids, await asyncio.gather(*asked), strict=True)
        return {player: name.decode() for player, (name, banned_at) in found if name and (banned_too or not banned_at)}

    async def set_name(self, player_id: str, name: str) -> None:
        """For an admin, who has no token of the player's."""
        await self._redis.evaluate(_SCRIPTS["set_name"], (profile_key(player_id),), name)
        await self.notices.post(player_id)

    async def rename(self, player: Player, name: str) -> None:
        unless_refused(
            await self._redis.evaluate(_SCRIPTS["rename"], (profile_key(player.id),), player.token_hash, name)
        )
        player.name = name
        await self.notices.post(player.id)

    async def ban(self, player_id: str) -> None:
        """None of the player's secrets counts until `unban`."""
        await self._redis.evaluate(_SCRIPTS["ban"], (profile_key(player_id),), self._redis.now())
        await self.notices.post(player_id)

    async def unban(self, player_id: str) -> None:
        await self._redis.call("HDEL", profile_key(player_id), "banned")

    async def sign_out(self, player: Player, device: str) -> None:
        """Safe to repeat."""
        keys = (profile_key(player.id),)
        voided = unless_refused(await self._redis.evaluate(_SCRIPTS["sign_out"], keys, player.token_hash, device))
        await self.notices.post(player.id)
        await self.delete_pointers(voided)

    async def void_secrets(self, profile: PlayerProfile) -> None:
        """Leaves no way to sign in as the player. Safe to repeat."""
        # The pointers go first, since only the profile leads to them.
        for key in (*map(token_key, profile.tokens), *map(code_key, profile.codes | profile.keys)):
            await self._redis.call("DEL", key)
        voided = await self._redis.evaluate(_SCRIPTS["void_all"], (profile_key(profile.id),))
        await self.notices.post(profile.id)
        await self.delete_pointers(voided)

    async def delete_pointers(self, voided: list[bytes]) -> None:
        """Takes the `voided` of a script."""
        for kind, _, secret_hash in (field.decode().partition(":") for field in voided):
            await self._redis.call("DEL", (token_key if kind == "token" else code_key)(secret_hash))

    async def keep_as_organiser(self, player: Player) -> None:
        if not player.kept_for_good and await self._redis.call("EXISTS", profile_key(player.id)):
            await self._visit(player.id, player.token_hash)

    async def keep_profile(self, profile: PlayerProfile) -> None:
        """Keeps for good a player who need not be connected, nor have a token left."""
        for token_hash in profile.tokens:
            await self._redis.call("PERSIST", token_key(token_hash))
        await self._redis.call("PERSIST", profile_key(profile.id))

    async def keep_for_good(self, player: Player) -> None:
        if not player.kept_for_good:
            # The profile goes last, since it is what says that this has been done.
            await self._redis.call("PERSIST", token_key(player.token_hash))
            player.kept_for_good = bool(await self._redis.evaluate(_SCRIPTS["keep"], (profile_key(player.id),)))

    async def _pointed_to(self, token_hash: str) -> str | None:
        pointer = await self._redis.call("GET", token_key(token_hash))
        return msgspec.msgpack.decode(pointer)[0] if pointer else None

    async def write_profile(self, player: Player, label: str | None, *keep_ms: int) -> None:
        keys, now = (profile_key(player.id),), self._redis.now()
        await self._redis.evaluate(_SCRIPTS["create"], keys, player.name, player.token_hash, now, label or "", *keep_ms)

    async def _visit(self, player_id: str, token_hash: str, label: str | None = None) -> Player:
        arguments = (token_hash, self._redis.now(), label or "", self._known_ms)
        name, kept_for_good = unless_refused(
            await self._redis.evaluate(_SCRIPTS["visit"], (profile_key(player_id),), *arguments)
        )
        if not kept_for_good:
            await self._redis.call("PEXPIRE", token_key(token_hash), self._known_ms, "XX")
        return Player(player_id, name.decode(), token_hash, bool(kept_for_good))


def derived_token(key: bytes, attempt: str) -> str:
    """A token that a repeated request gets again, though it is not stored."""
    return base64.urlsafe_b64encode(hmac.digest(key, attempt.encode(), "sha256")).decode().rstrip("=")


def pointer_to(player_id: str) -> bytes:
    """The value of a token's key."""
    return msgspec.msgpack.encode([player_id])
