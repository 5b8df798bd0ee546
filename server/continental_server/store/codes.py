"""Device codes and recovery keys, by which a device that has no token gets one."""

import secrets
from typing import NamedTuple

import msgspec

from continental_protocol.errors import Code, Refused
from continental_server.store.players import Player, PlayerStore, derived_token, pointer_to
from continental_server.store.profiles import (
    DEVICE_ID_LENGTH,
    PlayerProfile,
    banned,
    code_key,
    hash_of,
    profile_key,
    token_key,
    unknown_code,
    unless_refused,
)
from continental_server.store.redis import Redis, Script, load_scripts
from continental_server.store.spelling import CODE_LENGTH, KEY_LENGTH, new_spelling, read_spelling, show_spelling

CODE_MS = 5 * 60_000
# For so long after a code's use, the device that used it can ask for its token again.
REPEAT_MS = 10 * 60_000
MOST_CODES = 16
MOST_DEVICES = 32

_SCRIPTS = load_scripts(__file__, DEVICE_ID_LENGTH=DEVICE_ID_LENGTH, MOST_CODES=MOST_CODES, MOST_DEVICES=MOST_DEVICES)


class IssuedCode(NamedTuple):
    """A new device code, as it is shown."""

    code: str
    expires_at: int


class FoundCode(NamedTuple):
    """A code or key that was issued to a player, and may or may not still count. `salt` goes into its tokens."""

    spelling: str
    player_id: str
    salt: bytes


class Codes:
    """Issues and redeems codes and keys. A player is kept for good before they get one, so none outlasts its player.

    The profile is written before the pointer, and a secret is given out only when both are stored.
    """

    def __init__(self, redis: Redis, players: PlayerStore) -> None:
        self._redis = redis
        self._players = players

    async def issue(self, player: Player) -> IssuedCode:
        """A code that counts only as long as the device that asks for it does."""
        profile = await self._players.profile(player.id)
        if profile and len(profile.tokens) >= MOST_DEVICES:
            raise Refused(Code.NOT_ALLOWED, f"you have {MOST_DEVICES} devices, which is the most: sign one out first")
        await self._players.keep_for_good(player)
        return await self._add_code(player.id, player.token_hash, CODE_MS)

    async def issue_for_operator(self, profile: PlayerProfile, milliseconds: int) -> IssuedCode:
        await self._players.keep_profile(profile)
        return await self._add_code(profile.id, "", milliseconds)

    async def replace_recovery_key(self, player: Player) -> str:
        await self._players.keep_for_good(player)
        key = new_spelling(KEY_LENGTH)
        await self._change(_SCRIPTS["replace_key"], player.id, player.token_hash, hash_of(key), self._redis.now())
        await self._point(key, player.id)
        return show_spelling(key)

    async def find(self, typed: str) -> FoundCode:
        spelling = read_spelling(typed)
        if pointer := await self._redis.call("GET", code_key(hash_of(spelling))):
            return FoundCode(spelling, *msgspec.msgpack.decode(pointer))
        raise unknown_code()

    async def owner(self, code: FoundCode) -> PlayerProfile:
        """Raises what `redeem` would for a new device, and uses nothing up."""
        profile, code_hash = await self._players.profile(code.player_id), hash_of(code.spelling)
        if not profile or not (code_hash in profile.keys or profile.codes.get(code_hash, 0) > self._redis.now()):
            raise unknown_code()
        if profile.banned_at:
            raise banned()
        return profile

    async def redeem(self, code: FoundCode, attempt: str | None) -> str:
        """A new token. It follows from the code and the attempt, so a repeat gets it again though it is not stored."""
        token = derived_token(code.salt, code.spelling + (attempt or secrets.token_hex()))
        code_hash = hash_of(code.spelling)
        if await self._change(_SCRIPTS["redeem"], code.player_id, code_hash, hash_of(token), self._redis.now()):
            await self._players.notices.post(code.player_id)
        await self._redis.call("SET", token_key(hash_of(token)), pointer_to(code.player_id))
        if len(code.spelling) == CODE_LENGTH:
            await self._redis.call("PEXPIRE", code_key(code_hash), REPEAT_MS, "LT")
        return token

    async def _add_code(self, player_id: str, token_hash: str, milliseconds: int) -> IssuedCode:
        code, now = new_spelling(CODE_LENGTH), self._redis.now()
        await self._change(_SCRIPTS["add_code"], player_id, token_hash, hash_of(code), now, now + milliseconds)
        await self._point(code, player_id, "PX", milliseconds + REPEAT_MS)
        return IssuedCode(show_spelling(code), now + milliseconds)

    async def _change(self, script: Script, player_id: str, *arguments: str | int) -> bool:
        """Returns whether the script voided a secret."""
        voided = unless_refused(await self._redis.evaluate(script, (profile_key(player_id),), *arguments))
        await self._players.delete_pointers(voided)
        return bool(voided)

    async def _point(self, spelling: str, player_id: str, *expiry: str | int) -> None:
        pointer = msgspec.msgpack.encode([player_id, secrets.token_bytes(16)])
        await self._redis.call("SET", code_key(hash_of(spelling)), pointer, *expiry)
