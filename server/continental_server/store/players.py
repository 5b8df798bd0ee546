"""Players, known by the hash of their token, and the games that they have finished."""

import hashlib
import secrets
from typing import NamedTuple

import msgspec

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import GameRow
from continental_server.runtime.settings import Limits
from continental_server.store.redis.client import Redis, Script
from continental_server.store.redis.link import ignore
from continental_server.store.redis.topology import slot_of
from continental_table.table import Table

RECENT_GAMES = 50

_ADD_GAME = Script(f"""
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -{RECENT_GAMES + 1})
redis.call('PEXPIRE', KEYS[1], ARGV[3])
""")


class Player(NamedTuple):
    id: str
    name: str
    key: bytes


def _token_key(token: str) -> bytes:
    return f"continental:{{{hashlib.sha256(token.encode()).hexdigest()}}}:player".encode()


def _games_key(player_id: str) -> bytes:
    return f"continental:{{{player_id}}}:games".encode()


class Players:
    def __init__(self, redis: Redis, limits: Limits) -> None:
        self._redis = redis
        self._new_ms = int(limits.keep_new_player_seconds * 1000)
        self._known_ms = int(limits.keep_player_seconds * 1000)
        self._record_ms = int(limits.keep_record_seconds * 1000)

    async def create(self, name: str) -> tuple[Player, str]:
        """The player and their token."""
        token = secrets.token_urlsafe(32)
        player = Player(secrets.token_hex(8), name, _token_key(token))
        await self._redis.call("SET", player.key, msgspec.msgpack.encode([player.id, name]), "PX", self._new_ms)
        return player, token

    async def find(self, token: str) -> Player:
        key = _token_key(token)
        stored = await self._redis.call("GETEX", key, "PX", self._known_ms)
        if not stored:
            raise Refused(Code.BAD_TOKEN, "no player has this token: say `hello` with a `name` to start afresh")
        player_id, name = msgspec.msgpack.decode(stored)
        return Player(player_id, name, key)

    def keep(self, player: Player) -> None:
        """A player who has used their name is kept for long; one who only said hello is not."""
        self._redis.send(slot_of(player.key), ("PEXPIRE", player.key, self._known_ms), ignore)

    def add_game(self, table: Table) -> None:
        """Safe to repeat: the row is the same each time."""
        assert table.game and table.game.winners
        names = [seat.name for seat in table.players]
        for number, seat in enumerate(table.players):
            if seat.player:
                row = GameRow(table.id, table.at, number, names, table.game.totals, table.game.winners)
                key = _games_key(seat.player)
                arguments = (1, key, table.at, msgspec.msgpack.encode(row), self._record_ms)
                self._redis.run(slot_of(key), _ADD_GAME, arguments, ignore)

    async def games(self, player: Player) -> list[GameRow]:
        oldest = self._redis.now() - self._record_ms
        rows = await self._redis.call("ZREVRANGEBYSCORE", _games_key(player.id), "+inf", oldest)
        return [msgspec.msgpack.decode(row, type=GameRow) for row in rows]
