"""The index of tables that something must still be done about, so that any node can do it."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from continental_server.store.redis import Redis, load_scripts, slot_of

PARTS = 8  # so that a Cluster spreads the index over its shards
BATCH = 500


class Shelf(StrEnum):
    """Where a table stands in the index. Each shelf is a sorted set, scored by a time."""

    RUNNING = auto()  # a node answers for the table until that time, when its lease ends
    WAITING = auto()  # an invitation, last visited then
    IDLE = auto()  # an unfinished game, last visited then
    UNSETTLED = auto()  # a game that ended and could not be settled then, or a table that was not found then
    EXPIRING = auto()  # a game that ended then, on a server that has no archive and is told to forget games


class Claim(NamedTuple):
    """A table that a sweeper has taken from a shelf. It is on `RUNNING` meanwhile, with a lease until `until`."""

    table_id: str
    shelf: Shelf
    until: int


_PLACES = {shelf: number for number, shelf in enumerate(Shelf, 1)}

_SCRIPTS = load_scripts(__file__)


class TableIndex:
    """A table is entered before it exists, and leaves once it is settled, evicted or gone."""

    def __init__(self, redis: Redis, lease_seconds: float) -> None:
        self.lease_seconds = lease_seconds
        self._redis = redis
        self._keys = [tuple(f"continental:{{index-{n}}}:{shelf}".encode() for shelf in Shelf) for n in range(PARTS)]

    async def lease(self, *table_ids: str) -> None:
        """Says that this node answers for the tables, for the next `lease_seconds`."""
        parts = defaultdict[int, list[str]](list)
        for table_id in table_ids:
            parts[_part_of(table_id)].append(table_id)
        await asyncio.gather(
            *(
                self._put(part, Shelf.RUNNING, self._lease_end(part), ids[start : start + BATCH])
                for part, ids in parts.items()
                for start in range(0, len(ids), BATCH)
            )
        )

    async def shelve(self, table_id: str, shelf: Shelf | None, at: int | None = None) -> None:
        """Moves the table, or with no shelf removes it, whoever holds it. For tables that can make no more steps."""
        part = _part_of(table_id)
        await self._put(part, shelf, self._now(part) if at is None else at, [table_id])

    async def claim(self, part: int, ages: Mapping[Shelf, float], most: int) -> list[Claim]:
        """Takes up to `most` tables from each of these shelves, of those that have lain there for so many seconds."""
        now, until = self._now(part), self._lease_end(part)
        # A time in the future shows that the clock was set back. Such a table comes as if its lease had run out.
        future = 2 * until - now + 2000
        ranges: list[str | int] = []
        for shelf, seconds in ages.items():
            ranges += (_PLACES[shelf], "-inf", now - int(seconds * 1000))
            if shelf is not Shelf.EXPIRING:  # a game's end does not change
                ranges += (_PLACES[shelf], future, "+inf")
        claimed = await self._redis.evaluate(_SCRIPTS["claim"], self._keys[part], until, most, *ranges)
        return [Claim(table_id.decode(), list(Shelf)[place - 1], until) for table_id, place in claimed]

    async def release(self, claim: Claim, shelf: Shelf | None) -> None:
        """Moves a claimed table, or with no shelf removes it, unless a node has leased it meanwhile."""
        part = _part_of(claim.table_id)
        place = _PLACES[shelf] if shelf else 0
        await self._redis.evaluate(
            _SCRIPTS["release"], self._keys[part], claim.table_id, claim.until, place, self._now(part)
        )

    async def counts(self) -> dict[Shelf, int]:
        parts = await asyncio.gather(*(self._redis.evaluate(_SCRIPTS["count"], keys) for keys in self._keys))
        return dict(zip(Shelf, map(sum, zip(*parts, strict=True)), strict=True))

    async def _put(self, part: int, shelf: Shelf | None, at: int, table_ids: Iterable[str]) -> None:
        await self._redis.evaluate(_SCRIPTS["put"], self._keys[part], _PLACES[shelf] if shelf else 0, at, *table_ids)

    def _now(self, part: int) -> int:
        return self._redis.now(slot_of(self._keys[part][0]))

    def _lease_end(self, part: int) -> int:
        return self._now(part) + int(self.lease_seconds * 1000)


def _part_of(table_id: str) -> int:
    return zlib.crc32(table_id.encode()) % PARTS
