"""Players, who are known by the hashes of their tokens."""

import asyncio
import hashlib
import secrets
from dataclasses import dataclass

import msgspec

from continental_protocol.errors import Code, Refused
from continental_server.runtime.settings import Limits
from continental_server.store.redis import Redis, Script

_CREATE = Script("""
redis.call('HSETNX', KEYS[1], 'name', ARGV[1])
redis.call('HSETNX', KEYS[1], 'token:' .. ARGV[2], ARGV[3])
if ARGV[4] then redis.call('PEXPIRE', KEYS[1], ARGV[4]) end
""")
# Gives the name, and whether the player is kept for good. One who is not gets more time.
_VISIT = Script("""
if redis.call('HEXISTS', KEYS[1], 'token:' .. ARGV[1]) == 0 then return false end
return {redis.call('HGET', KEYS[1], 'name'), 1 - redis.call('PEXPIRE', KEYS[1], ARGV[2], 'XX')}
""")


@dataclass(slots=True)
class Player:
    """Who a connection speaks for, and the hash of the token by which it does."""

    id: str
    name: str
    token_hash: str
    kept_for_good: bool = False


def token_key(token_hash: str) -> bytes:
    return f"continental:{{{token_hash}}}:player".encode()


def profile_key(player_id: str) -> bytes:
    return f"continental:{{{player_id}}}:profile".encode()


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Players:
    """A token's key names a player, whose profile has the name and says which tokens count.

    A player who has ever taken a seat is kept for good. Any other is forgotten in time.
    """

    def __init__(self, redis: Redis, limits: Limits) -> None:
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
        raise Refused(Code.BAD_TOKEN, "no player has this token: say `hello` with a `name` to start afresh")

    async def keep_as_organiser(self, player: Player) -> None:
        if not player.kept_for_good:
            await self._visit(player.id, player.token_hash)

    async def keep_for_good(self, player: Player) -> None:
        if not player.kept_for_good:
            # The profile goes last, since it is what says that this has been done.
            await self._redis.call("PERSIST", token_key(player.token_hash))
            await self._redis.call("PERSIST", profile_key(player.id))
            player.kept_for_good = True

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
        name, kept_for_good = found
        if not kept_for_good:
            await self._redis.call("PEXPIRE", token_key(token_hash), self._known_ms, "XX")
        return Player(player_id, name.decode(), token_hash, bool(kept_for_good))


def _pointer(player_id: str) -> bytes:
    return msgspec.msgpack.encode([player_id])
