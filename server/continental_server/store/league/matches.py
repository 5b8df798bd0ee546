"""Matches: the ladder and tournament games that have been arranged and are not over."""

from typing import Literal

import msgspec

from continental_protocol.commands import Level
from continental_server.store.jobs import JobQueue
from continental_server.store.redis import Redis, load_scripts
from continental_table.contests import ladder_of

_MATCHES, _LIVE = b"continental:{league}:matches", b"continental:{league}:live"

_SCRIPTS = load_scripts(__file__)


class MatchSeat(msgspec.Struct, array_like=True):
    """A seat for a player, which is kept for `patience_ms`, or with none for a house bot.

    `level` is that of the house bot that has the seat or would take it, and `seek` the seek that the seat answers.
    `cut_off_at` is when its player was found to be cut off by an outage, or 0.
    """

    level: Level
    player: str | None = None
    handle: str | None = None
    patience_ms: int = 0
    rating: int = 0
    seek: str = ""
    version: str | None = None
    cut_off_at: int = 0


class Match(msgspec.Struct, array_like=True):
    """Who is to play at a table. Its players were first called at `called_at`, and last looked for at `seen_at`.

    `awaited` are the seats for which it waits after an outage.
    """

    table: str
    contest: str
    origin: str
    seats: list[MatchSeat]
    stage: Literal["arranged", "open", "playing"] = "arranged"
    called_at: int = 0
    seen_at: int = 0
    awaited: list[int] = []


_decode = msgspec.msgpack.Decoder(Match).decode


class Matches:
    """A match is stored, and in the job queue, before its table exists. It is removed when its game is settled."""

    def __init__(self, redis: Redis, jobs: JobQueue) -> None:
        self._redis = redis
        self._jobs = jobs

    def keys_of(self, match: Match) -> tuple[bytes, ...]:
        players = (_player_key(seat.player) for seat in match.seats if seat.player)
        return _MATCHES, *self._jobs.matches.keys, _LIVE, *players

    def words_of(self, match: Match) -> tuple[str, bytes, int]:
        return match.table, msgspec.msgpack.encode(match), self._jobs.now()

    async def add(self, match: Match) -> None:
        """Does nothing if the match is there."""
        await self._redis.evaluate(_SCRIPTS["add"], self.keys_of(match), *self.words_of(match))
        self._jobs.matches.changed.set()

    async def find(self, table_id: str) -> Match | None:
        stored = await self._redis.call("HGET", _MATCHES, table_id)
        return _decode(stored) if stored else None

    async def find_all(self, table_ids: list[str]) -> list[Match | None]:
        found = await self._redis.call("HMGET", _MATCHES, *table_ids) if table_ids else []
        return [_decode(stored) if stored else None for stored in found]

    async def all(self) -> list[Match]:
        return list(map(_decode, (await self._redis.call("HGETALL", _MATCHES))[1::2]))

    async def update(self, match: Match) -> None:
        """Does nothing if the match has been removed. Only a ladder's game is ever listed as live."""
        live = (match.seen_at,) if match.stage == "playing" and ladder_of(match.contest) else ()
        await self._redis.evaluate(
            _SCRIPTS["update"], (_MATCHES, _LIVE), match.table, msgspec.msgpack.encode(match), *live
        )

    async def remove(self, table_id: str) -> None:
        if match := await self.find(table_id):
            await self._redis.evaluate(_SCRIPTS["remove"], self.keys_of(match), table_id)

    async def of_player(self, player_id: str, most: int) -> list[Match]:
        """Newest first."""
        return list(
            map(_decode, await self._redis.evaluate(_SCRIPTS["newest"], (_MATCHES, _player_key(player_id)), most))
        )

    async def live(self, most: int) -> list[Match]:
        """Newest first."""
        return list(map(_decode, await self._redis.evaluate(_SCRIPTS["newest"], (_MATCHES, _LIVE), most)))


def _player_key(player_id: str) -> bytes:
    return f"continental:{{league}}:matches:{player_id}".encode()
