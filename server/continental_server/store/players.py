"""Players, who are known by the hashes of their tokens."""

import asyncio
import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from continental_protocol.errors import Code, Refused
from continental_server.runtime.settings import Limits
from continental_server.store.redis import Redis, Script
from continental_server.store.sign_outs import SignOuts

_CREATE = Script("""
redis.call('HSETNX', KEYS[1], 'name', ARGV[1])
redis.call('HSETNX', KEYS[1], 'token:' .. ARGV[2], ARGV[3])
if ARGV[4] then redis.call('PEXPIRE', KEYS[1], ARGV[4]) end
""")
# Gives the name, whether the player is kept for good, and their ban. One who is not kept for good gets more time.
_VISIT = Script("""
if redis.call('HEXISTS', KEYS[1], 'token:' .. ARGV[1]) == 0 then return false end
local name, banned = unpack(redis.call('HMGET', KEYS[1], 'name', 'banned'))
return {name, 1 - redis.call('PEXPIRE', KEYS[1], ARGV[2], 'XX'), banned}
""")
_BAN = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSETNX', KEYS[1], 'banned', ARGV[1]) end
""")


@dataclass(slots=True)
class Player:
    """Who a connection speaks for, and the hash of the token by which it does."""

    id: str
    name: str
    token_hash: str
    kept_for_good: bool = False


@dataclass(slots=True)
class Profile:
    """All that is stored about a player but their lists. `tokens` has the time at which each was made, by its hash."""

    id: str
    name: str
    tokens: dict[str, int]
    banned_at: int | None


def token_key(token_hash: str) -> bytes:
    return f"continental:{{{token_hash}}}:player".encode()


def profile_key(player_id: str) -> bytes:
    return f"continental:{{{player_id}}}:profile".encode()


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Players:
    """A token's key names a player, whose profile has the name and says which tokens count.

    A player who has ever taken a seat is kept for good. Any other is forgotten in time. Whatever takes a token's
    right away posts a notice in `sign_outs`, by which every node ends the connections that use it.
    """

    def __init__(self, redis: Redis, limits: Limits) -> None:
        self.sign_outs = SignOuts(redis)
        self._redis = redis
        self._new_ms = int(limits.keep_new_player_seconds * 1000)
        # An organiser must not be forgotten before the invitation is.
        self._known_ms = int(max(limits.keep_player_seconds, limits.keep_waiting_table_seconds) * 1000)

    async def create(self, name: str) -> tuple[Player, str]:
        """The player and their token."""
        token = secrets.token_urlsafe(32)
        player = Player(secrets.token_hex(8), name, hash_of(token))
        await asyncio.gather(
            self._redis.call("SET", token_key(player.token_hash), _pointer(player.id), "PX", self._new_ms),
            self._write_profile(player, self._new_ms),
        )
        return player, token

    async def find(self, token: str) -> Player:
        token_hash = hash_of(token)
        if pointer := await self._redis.call("GET", token_key(token_hash)):
            player_id = msgspec.msgpack.decode(pointer)[0]
            if found := await self._visit(player_id, token_hash):
                return found
        raise _unknown_token()

    async def check(self, player: Player, lapsed_ok: bool = False) -> None:
        """Raises what `find` would now raise for the token by which the player came.

        With `lapsed_ok`, one who was forgotten for their age while they were connected passes.
        """
        fields = ("name", f"token:{player.token_hash}", "banned")
        name, made_at, banned = await self._redis.call("HMGET", profile_key(player.id), *fields)
        if not made_at and (name or player.kept_for_good or not lapsed_ok):
            raise _unknown_token()
        if banned:
            raise _banned()

    async def profile(self, player_id: str) -> Profile | None:
        stored = [part.decode() for part in await self._redis.call("HGETALL", profile_key(player_id))]
        if not (fields := dict(zip(stored[::2], stored[1::2], strict=True))):
            return None
        tokens = {name.removeprefix("token:"): int(at) for name, at in fields.items() if name.startswith("token:")}
        return Profile(player_id, fields["name"], tokens, int(fields["banned"]) if "banned" in fields else None)

    async def ban(self, player_id: str) -> None:
        """None of the player's tokens counts until `unban`."""
        await self._redis.evaluate(_BAN, (profile_key(player_id),), self._redis.now())
        await self.sign_outs.post(player_id)

    async def unban(self, player_id: str) -> None:
        await self._redis.call("HDEL", profile_key(player_id), "banned")

    async def sign_out(self, player_id: str, token_hashes: Iterable[str]) -> None:
        """Deletes these tokens, which the caller has from the player's profile. Safe to repeat."""
        for token_hash in token_hashes:  # the profile goes last, since it is what leads to the token's key
            await self._redis.call("DEL", token_key(token_hash))
            await self._redis.call("HDEL", profile_key(player_id), f"token:{token_hash}")
        await self.sign_outs.post(player_id)

    async def keep_as_organiser(self, player: Player) -> None:
        if not player.kept_for_good:
            await self._visit(player.id, player.token_hash)

    async def keep_for_good(self, player: Player) -> None:
        if not player.kept_for_good:
            # The profile goes last, since it is what says that this has been done.
            await self._redis.call("PERSIST", token_key(player.token_hash))
            player.kept_for_good = bool(await self._redis.call("PERSIST", profile_key(player.id)))

    async def take_over(self, token_hash: str) -> None:
        """In the first layout of keys, a token's key held the name too, and there was no profile."""
        pointer = await self._redis.call("GET", token_key(token_hash))
        if pointer and len(fields := msgspec.msgpack.decode(pointer)) == 2:
            player_id, name = fields
            await self._write_profile(Player(player_id, name, token_hash))
            await self._redis.call("SET", token_key(token_hash), _pointer(player_id))

    async def _write_profile(self, player: Player, *keep_ms: int) -> None:
        keys = (profile_key(player.id),)
        await self._redis.evaluate(_CREATE, keys, player.name, player.token_hash, self._redis.now(), *keep_ms)

    async def _visit(self, player_id: str, token_hash: str) -> Player | None:
        found = await self._redis.evaluate(_VISIT, (profile_key(player_id),), token_hash, self._known_ms)
        if not found:
            return None
        name, kept_for_good, banned = found
        if banned:
            raise _banned()
        if not kept_for_good:
            await self._redis.call("PEXPIRE", token_key(token_hash), self._known_ms, "XX")
        return Player(player_id, name.decode(), token_hash, bool(kept_for_good))


def _unknown_token() -> Refused:
    return Refused(Code.BAD_TOKEN, "no player has this token: say `hello` with a `name` to start afresh")


def _banned() -> Refused:
    return Refused(Code.NOT_ALLOWED, "you are banned from this server: ask whoever runs it")


def _pointer(player_id: str) -> bytes:
    return msgspec.msgpack.encode([player_id])
