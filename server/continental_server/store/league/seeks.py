"""The ladders' queues."""

import secrets
from collections.abc import Sequence

import msgspec

from continental_protocol.commands import Ladder
from continental_server.store.jobs import JobQueue
from continental_server.store.league.matches import Match, Matches
from continental_server.store.redis import Redis, load_scripts

LAPSE_MS = 4_000
# How long it is remembered that a seek has got its match, so that a late renewal does not put it back.
SERVED_MS = 120_000
MOST_PAIRED = 1_000

_SCRIPTS = load_scripts(__file__, LAPSE_MS=LAPSE_MS, SERVED_MS=SERVED_MS, MOST_PAIRED=MOST_PAIRED)


class Seek(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """A player's wish for one rated game. `origin` stands for their address."""

    id: str
    ladder: Ladder
    player: str
    handle: str
    rating: int
    origin: str
    since: int
    version: str | None = None


def new_seek_id() -> str:
    return secrets.token_hex(8)


_decode = msgspec.msgpack.Decoder(Seek).decode


class Seeks:
    """Holds at most one seek for a player. It lapses unless the node of their connection keeps renewing it."""

    def __init__(self, redis: Redis, jobs: JobQueue, matches: Matches) -> None:
        self._redis = redis
        self._jobs = jobs
        self._matches = matches

    async def renew(self, ladder: Ladder, seeks: Sequence[Seek]) -> list[Seek | None]:
        """Puts in each that is missing. Gives its player's seek, perhaps an earlier one, or None once it is served."""
        words = [word for seek in seeks for word in (seek.player, msgspec.msgpack.encode(seek))]
        held = await self._redis.evaluate(_SCRIPTS["renew"], _keys(ladder), self._jobs.now(), *words)
        return [_decode(stored) if stored else None for stored in held]

    async def withdraw(self, seek: Seek) -> bool:
        """False if the seek was no longer waiting."""
        return bool(await self._redis.evaluate(_SCRIPTS["withdraw"], _keys(seek.ladder), seek.player, seek.id))

    async def remove(self, ladder: Ladder, player_id: str) -> bool:
        """Whichever seek the player has, lapsed or not. False if they have none."""
        return bool(await self._redis.evaluate(_SCRIPTS["remove"], _keys(ladder), player_id))

    async def waiting(self, ladder: Ladder, turn_ms: int) -> list[Seek]:
        """Gives none if any node has asked within `turn_ms`, which only saves work."""
        fields = await self._redis.evaluate(_SCRIPTS["waiting"], _keys(ladder), self._jobs.now(), turn_ms)
        return list(map(_decode, fields[1::2]))

    async def serve(self, ladder: Ladder, match: Match) -> None:
        """Turns the seeks into their match in one step, unless one of them has gone."""
        seeks = [word for seat in match.seats if seat.player for word in (seat.player, seat.seek)]
        keys = (*_keys(ladder), *self._matches.keys_of(match))
        if await self._redis.evaluate(_SCRIPTS["serve"], keys, *self._matches.words_of(match), *seeks):
            self._jobs.matches.changed.set()


def _keys(ladder: Ladder) -> tuple[bytes, ...]:
    return tuple(f"continental:{{league}}:{ladder}:{part}".encode() for part in ("seeks", "lapses", "served", "turn"))
