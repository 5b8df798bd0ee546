"""The results log: one entry for each game that has ended, in the order in which they were settled."""

import asyncio
from collections.abc import AsyncIterator
from typing import cast

import msgspec

from continental_protocol.commands import Ladder, Level
from continental_server.store.redis import Redis, load_scripts
from continental_table.seats import Seat
from continental_table.table import Table

FORMAT = 1
PAGE = 500

# Redis fits this many characters in 16 bytes, and a whole id in 32. They hold 70 random bits.
SHORT_ID = 14

# A player forfeits a contest's game if more than this share of their seat's moves were made for them.
COVERED_SHARE = 0.25
LADDER, TOURNAMENT = "ladder:", "tournament:"  # what a contest's label starts with

_LOG = b"continental:{results}:log"
# The log, how far the ratings have been folded from it, and the games that an operator has voided.
LOG_KEYS = (_LOG, b"continental:{results}:ratings", b"continental:{results}:voided")

_SCRIPTS = load_scripts(__file__, FORMAT=FORMAT)


class Contest(msgspec.Struct, array_like=True):
    """What a ladder or tournament game adds to its result: the house bots' levels by seat, and who forfeited."""

    label: str
    levels: list[Level | None]
    forfeits: list[int]

    @classmethod
    def of(cls, table: Table) -> "Contest | None":
        if table.setup.contest is None:
            return None
        forfeits = [number for number, seat in enumerate(table.players) if _forfeits(seat)]
        return cls(table.setup.contest, [seat.level for seat in table.players], forfeits)


def _forfeits(seat: Seat) -> bool:
    return seat.left or seat.covered > COVERED_SHARE * (seat.answered + seat.covered)


def ladder_of(label: str) -> Ladder | None:
    return cast("Ladder", label.removeprefix(LADDER)) if label.startswith(LADDER) else None


def tournament_of(label: str) -> str | None:
    return label.removeprefix(TOURNAMENT) if label.startswith(TOURNAMENT) else None


class Result(msgspec.Struct, array_like=True):
    """How a game ended. The lists are by seat, and a house bot's seat has no player. Stored by position."""

    table: str
    at: int
    players: list[str | None]
    names: list[str]
    totals: list[int]
    winners: list[int]
    away: list[int] = []  # the players' seats that a house bot finished
    ended_early: bool = False
    contest: Contest | None = None

    @classmethod
    def of(cls, table: Table) -> "Result":
        assert table.game and table.game.winners
        players, names = [seat.player for seat in table.players], [seat.name for seat in table.players]
        away = [number for number, seat in enumerate(table.players) if seat.away]
        totals, winners = table.game.totals, table.game.winners
        return cls(table.id, table.at, players, names, totals, winners, away, table.ended_early, Contest.of(table))

    @property
    def rated_on(self) -> Ladder | None:
        """The ladder on which the game counts, unless it is voided."""
        return ladder_of(self.contest.label) if self.contest and any(self.players) and not self.ended_early else None


class Results:
    """Holds each result once. Players' lists hold only the starts of tables' ids, and look them up here."""

    def __init__(self, redis: Redis) -> None:
        self.rated_added = asyncio.Event()  # set when this process has entered a rated game
        self._redis = redis
        self._decode = msgspec.msgpack.Decoder(Result).decode

    async def add(self, result: Result) -> None:
        """Safe to repeat."""
        keys, mark = (*LOG_KEYS, _index_key(result.table)), ("rated", "") if result.rated_on else ()
        stored = msgspec.msgpack.encode(result)
        await self._redis.evaluate(_SCRIPTS["add"], keys, result.table[:SHORT_ID], stored, result.at, *mark)
        if mark:
            self.rated_added.set()

    async def find(self, table_ids: list[str]) -> list[Result]:
        """Takes whole ids or short ones. In the order asked for, less those that have no result."""
        keys = (_LOG, *map(_index_key, table_ids))
        found = await self._redis.evaluate(_SCRIPTS["find"], keys, *(table_id[:SHORT_ID] for table_id in table_ids))
        results = [
            (table_id, self._decode(stored)) for table_id, stored in zip(table_ids, found, strict=True) if stored
        ]
        return [result for table_id, result in results if result.table.startswith(table_id)]

    async def newest_first(self) -> AsyncIterator[Result]:
        """Reads a page at a time."""
        start = b"+"
        while page := await self._redis.call("XREVRANGE", _LOG, start, "-", "COUNT", PAGE):
            for _, fields in page:
                yield self._decode(fields[1])
            start = b"(" + page[-1][0]

    async def remove(self, table_id: str, keep_rated: bool = False) -> None:
        found = await self.find([table_id])  # and not another whose id starts alike
        if found and not (keep_rated and found[0].rated_on):
            await self._redis.evaluate(
                _SCRIPTS["remove"], (*LOG_KEYS, _index_key(table_id)), table_id[:SHORT_ID], table_id
            )

    async def count(self) -> int:
        return int(await self._redis.call("XLEN", _LOG))


def _index_key(table_id: str) -> bytes:
    """One of 1,024 hashes from a short id to its entry in the log. Redis packs a small hash into half the room."""
    return f"continental:{{results}}:ids:{table_id[:2]}".encode()
