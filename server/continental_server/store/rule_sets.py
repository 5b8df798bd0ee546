"""The rule sets that each player has named."""

import unicodedata

import msgspec

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import MAX_SAVED_RULES, NamedRules
from continental_server.store.players import Player
from continental_server.store.profiles import DEVICE_ID_LENGTH, profile_key, rule_sets_key, unless_refused
from continental_server.store.redis import Redis, load_scripts
from continental_table.formats.log import decode_rules, encode_rules

_SCRIPTS = load_scripts(__file__, DEVICE_ID_LENGTH=DEVICE_ID_LENGTH, MOST=MAX_SAVED_RULES)
_decode = msgspec.msgpack.Decoder(tuple[str, bytes, bytes]).decode


class RuleSetStore:
    """A hash for each player, from a name in lower case to the name, and the rules as a log would hold them."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def of(self, player_id: str) -> list[NamedRules]:
        rows = map(_decode, (await self._redis.call("HGETALL", rule_sets_key(player_id)))[1::2])
        return sorted(
            (NamedRules(name, decode_rules(*rules)) for name, *rules in rows), key=lambda row: _field(row.name)
        )

    async def save(self, player: Player, named: NamedRules) -> None:
        """For a player who is kept for good, since the hash does not expire."""
        keys = profile_key(player.id), rule_sets_key(player.id)
        reply = await self._redis.evaluate(_SCRIPTS["save"], keys, player.token_hash, _field(named.name), stored(named))
        if not unless_refused(reply):
            message = f"you have {MAX_SAVED_RULES} rule sets, which is the most: delete one first"
            raise Refused(Code.NOT_ALLOWED, message)

    async def delete(self, player_id: str, name: str) -> None:
        await self._redis.call("HDEL", rule_sets_key(player_id), _field(name))


def stored(named: NamedRules) -> bytes:
    return msgspec.msgpack.encode((named.name, *encode_rules(named.rules)))


def _field(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
