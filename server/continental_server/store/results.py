"""The results log: one entry for each game that has ended, in the order in which they were settled."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from itertools import starmap, zip_longest
from typing import NamedTuple

import msgspec

from continental_bots.anchors import strength_as_house_bot
from continental_protocol.commands import Ladder, Level
from continental_protocol.result import Forfeit, ForfeitReason, GameOutcome
from continental_server.store.redis import Redis, load_scripts
from continental_table.contests import ladder_of
from continental_table.result import final_result
from continental_table.table import Table

FORMAT = 1
LATEST = 500

# Redis fits this many characters in 16 bytes, and a whole id in 32. They hold 70 random bits.
SHORT_ID = 14

_LOG = b"continental:{results}:log"
_COPY = _LOG + b"-copy"  # only while an erasure writes the log again
# The log, how far the ratings have been folded from it, and the games that an operator has voided.
_PROGRESS, _VOIDED = b"continental:{results}:ratings", b"continental:{results}:voided"
LOG_KEYS = (_LOG, _PROGRESS, _VOIDED)

_SCRIPTS = load_scripts(__file__, FORMAT=FORMAT)


class ContestResult(msgspec.Struct, array_like=True):
    """What a ladder or tournament game adds to its result. Release 0.2.0 stored only the first three fields.

    `levels` are the house bots', by seat. `strengths` are the ratings at which they played. `reasons` go with the
    seats in `forfeits`, and `versions` are those of the players' bots, by seat.
    """

    label: str
    levels: list[Level | None]
    forfeits: list[int]
    reasons: list[ForfeitReason | None] | None = None
    unrated: list[int] = []
    strengths: dict[Level, int] = {}
    versions: list[str | None] = []

    @classmethod
    def of(cls, table: Table, versions: Sequence[str | None]) -> "ContestResult | None":
        if not (label := table.setup.contest):
            return None
        result, levels = table.result, [seat.level for seat in table.players]
        assert result
        forfeits, reasons = [one.seat for one in result.forfeits], [one.reason for one in result.forfeits]
        strengths = {level: strength_as_house_bot(level) for level in levels if level}
        return cls(label, levels, forfeits, reasons, result.unrated, strengths, [*versions] if any(versions) else [])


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
    contest: ContestResult | None = None

    @classmethod
    def of(cls, table: Table, versions: Sequence[str | None] = ()) -> "Result":
        assert table.game and table.game.winners
        players, names = [seat.player for seat in table.players], [seat.name for seat in table.players]
        away = [number for number, seat in enumerate(table.players) if seat.away]
        totals, winners = table.game.totals, table.game.winners
        contest = ContestResult.of(table, versions)
        return cls(table.id, table.at, players, names, totals, winners, away, table.ended_early, contest)

    def version_at(self, seat: int) -> str | None:
        return self.contest.versions[seat] if self.contest and self.contest.versions else None

    @property
    def outcome(self) -> GameOutcome:
        """As the table showed it at the end."""
        contest = self.contest or ContestResult("", [], [])
        forfeits = list(starmap(Forfeit, zip_longest(contest.forfeits, contest.reasons or ())))
        void = bool(self.contest) and self.ended_early
        return final_result(self.totals, self.winners, forfeits, contest.unrated, void=void)

    @property
    def rated_on(self) -> Ladder | None:
        """The ladder on which the game counts, unless it is voided."""
        return ladder_of(self.contest.label) if self.contest and any(self.players) and not self.ended_early else None


class Renaming(NamedTuple):
    """What a result is to call one seat's player, and the version of their bot."""

    seat: int
    name: str
    version: str | None = None

    def apply(self, result: Result) -> None:
        result.names[self.seat] = self.name
        if result.contest and result.contest.versions:
            result.contest.versions[self.seat] = self.version


class ResultLog:
    """Holds each result once. Players' lists hold only the starts of tables' ids, and look them up here."""

    def __init__(self, redis: Redis) -> None:
        self.rated_added = asyncio.Event()  # set when this process has entered a rated game
        self._redis = redis
        self._decode = msgspec.msgpack.Decoder(Result).decode

    async def add(self, result: Result) -> bool:
        """Safe to repeat. False if the result was there already."""
        keys, mark = (*LOG_KEYS, _index_key(result.table)), ("rated", "") if result.rated_on else ()
        stored = msgspec.msgpack.encode(result)
        is_new = await self._redis.evaluate(_SCRIPTS["add"], keys, result.table[:SHORT_ID], stored, result.at, *mark)
        if mark:
            self.rated_added.set()
        return bool(is_new)

    async def find(self, table_ids: list[str]) -> list[Result]:
        """Takes whole ids or short ones. In the order asked for, less those that have no result."""
        keys = (_LOG, *map(_index_key, table_ids))
        found = await self._redis.evaluate(_SCRIPTS["find"], keys, *(table_id[:SHORT_ID] for table_id in table_ids))
        results = [
            (table_id, self._decode(stored)) for table_id, stored in zip(table_ids, found, strict=True) if stored
        ]
        return [result for table_id, result in results if result.table.startswith(table_id)]

    async def newest_first(self) -> AsyncIterator[Result]:
        async for page in self._redis.pages(_LOG, newest_first=True):
            for _, fields in page:
                yield self._decode(fields[1])

    async def latest_rated(self, most: int) -> list[Result]:
        """Newest first, from the `LATEST` results."""
        found = await self._redis.evaluate(_SCRIPTS["latest_rated"], (_LOG,), LATEST, most)
        return list(map(self._decode, found))

    async def counted_after(self, entry_id: bytes) -> AsyncIterator[tuple[bytes, list[Result]]]:
        """Pages of the later results that are not void, oldest first, each with the id of its last entry."""
        voided = None
        async for page in self._redis.pages(_LOG, entry_id):
            voided = set(await self._redis.call("SMEMBERS", _VOIDED)) if voided is None else voided
            results = (self._decode(fields[1]) for _, fields in page)
            yield page[-1][0], [result for result in results if result.table.encode() not in voided]

    async def has_entry(self, entry_id: bytes) -> bool:
        """False once a failover has lost it."""
        return bool(await self._redis.call("XRANGE", _LOG, entry_id, entry_id))

    async def revision(self) -> int:
        """Grows whenever a result is removed, replaced, voided or counted again."""
        return sum(int(count or 0) for count in await self._redis.call("HMGET", _PROGRESS, "building", "struck"))

    async def remove(self, table_id: str, keep_rated: bool = False) -> None:
        found = await self.find([table_id])  # and not another whose id starts alike
        if found and not (keep_rated and found[0].rated_on):
            await self._redis.evaluate(
                _SCRIPTS["remove"], (*LOG_KEYS, _index_key(table_id)), table_id[:SHORT_ID], table_id
            )

    async def rename(self, renamings: Mapping[str, Renaming]) -> None:
        """By table. A stream cannot be changed, so a copy takes its place."""
        state, last_id = b"outdated", b"0"
        while state != b"adopted":
            if state == b"outdated":
                await self.drop_unfinished_copy()
                last_id = b"0"
            async for page in self._redis.pages(_LOG, last_id):
                words: list[bytes | int] = []
                for entry_id, (number, stored, *rest) in page:
                    if (result := self._decode(stored)).table in renamings:
                        renamings[result.table].apply(result)
                        stored = msgspec.msgpack.encode(result)
                    words += (entry_id, 2 + len(rest), number, stored, *rest)
                await self._redis.evaluate(_SCRIPTS["extend_copy"], (_COPY,), *words)
                last_id = page[-1][0]
            state = await self._redis.evaluate(_SCRIPTS["adopt_copy"], (_LOG, _COPY), last_id)

    async def drop_unfinished_copy(self) -> None:
        await self._redis.call("UNLINK", _COPY)

    async def count(self) -> int:
        return int(await self._redis.call("XLEN", _LOG))


def _index_key(table_id: str) -> bytes:
    """One of 1,024 hashes from a short id to its entry in the log. Redis packs a small hash into half the room."""
    return f"continental:{{results}}:ids:{table_id[:2]}".encode()
