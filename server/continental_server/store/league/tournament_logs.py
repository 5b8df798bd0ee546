"""A tournament's log, the entries that it is made of, and each player's list of tournaments."""

from collections.abc import Mapping
from typing import TypeAlias

import msgspec

from continental_protocol.commands import Level
from continental_protocol.errors import Code, Refused
from continental_protocol.result import ForfeitReason
from continental_server.store.redis import Redis, load_scripts
from continental_server.store.results import Result
from continental_server.store.rows import REVISION_STEP, EntryId, Row
from continental_server.store.table_log import TABLE_ID, TABLE_ID_LENGTH
from continental_table.formats.log import UnknownFormat

FORMAT = b"2"
_READABLE = (b"1", FORMAT)
PAGE = 200

_SCRIPTS = load_scripts(__file__, REVISION_STEP=REVISION_STEP)


class TournamentEntry(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """One input to a tournament's fold. Stored by position, so a change needs a new `FORMAT`."""


class Opened(TournamentEntry, tag=0):
    """The first entry. `table_setup` is a stored entry of a table's log, which holds the rules."""

    name: str
    organiser: str
    origin: str
    rounds: int
    level: Level
    table_setup: tuple[bytes, bytes]


class Entered(TournamentEntry, tag=1):
    """A player asks for a place."""

    player: str
    handle: str
    bot: bool


class Withdrew(TournamentEntry, tag=2):
    """An entrant goes. One who is `removed` cannot enter again."""

    player: str
    removed: bool


class Started(TournamentEntry, tag=3):
    """The organiser closes the entries."""


class Drawn(TournamentEntry, tag=4):
    """A round, from 1, and its tables: each one's id, and the players by seat, with None for a house bot."""

    round: int
    tables: list[tuple[str, list[str | None]]]


class Scored(TournamentEntry, tag=5):
    """A game is over. `unmanned` are the seats that no player took, and there are no `totals` if none was taken.

    Format 2 added the game's `winners`, and the `reasons` that go with the seats in `forfeits`.
    """

    table: str
    at: int
    totals: list[int] | None
    unmanned: list[int]
    forfeits: list[int] = []
    ended_early: bool = False
    winners: list[int] | None = None
    reasons: list[ForfeitReason | None] = []

    @classmethod
    def of(cls, result: Result) -> "Scored":
        assert result.contest
        unmanned = [seat for seat, player in enumerate(result.players) if not player]
        totals = result.totals if any(result.players) else None
        forfeits, reasons = result.contest.forfeits, result.contest.reasons or []
        return cls(result.table, result.at, totals, unmanned, forfeits, result.ended_early, result.winners, reasons)


class Voided(TournamentEntry, tag=6):
    """An operator says that a game is not to count, or with `void` false that it is after all."""

    table: str
    void: bool


class Ended(TournamentEntry, tag=7):
    """No more rounds are to be drawn."""


class CalledOff(TournamentEntry, tag=8):
    """Nobody came to a game. All of its entrants forfeit it, whatever may still happen at its table."""

    table: str


class WentOn(TournamentEntry, tag=9):
    """The organiser says to go on without those whom the outages so far have cut off."""


class Relocated(TournamentEntry, tag=10):
    """A game that is not over is to be played from its start at another table, since its cards may be known."""

    table: str
    to: str
    absent: list[int] = []  # the seats whose players had already forfeited by not sitting down


AnyEntry: TypeAlias = (
    Opened | Entered | Withdrew | Started | Drawn | Scored | Voided | Ended | CalledOff | WentOn | Relocated
)

_decode = msgspec.msgpack.Decoder(AnyEntry).decode


def no_such_tournament() -> Refused:
    return Refused(Code.NOT_FOUND, "there is no such tournament: the link is mistyped, or it lapsed before its start")


class TournamentLogs:
    """Appends whatever it is given. An entry that has lost a race stays in the log, and the fold ignores it."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def create(self, tournament_id: str, opened: Opened) -> None:
        await self._redis.call("XADD", _keys(tournament_id)[0], "*", FORMAT, msgspec.msgpack.encode(opened))

    async def append(self, tournament_id: str, entry: AnyEntry) -> None:
        await self._redis.call(
            "XADD", _keys(tournament_id)[0], "NOMKSTREAM", "*", FORMAT, msgspec.msgpack.encode(entry)
        )

    async def score(self, tournament_id: str, scored: Scored) -> None:
        """Safe to repeat."""
        stored = msgspec.msgpack.encode(scored)
        await self._redis.evaluate(_SCRIPTS["score"], _keys(tournament_id), FORMAT, stored, scored.table, scored.at)

    async def read(self, tournament_id: str, start: EntryId) -> list[tuple[EntryId, AnyEntry]]:
        """At most `PAGE` entries, which begin with `start` if the log has it."""
        return _decoded(await self._redis.call("XRANGE", _keys(tournament_id)[0], start, "+", "COUNT", PAGE))

    async def entries(self, tournament_id: str) -> dict[EntryId, AnyEntry]:
        return {at: entry async for page in self._redis.pages(_keys(tournament_id)[0]) for at, entry in _decoded(page)}

    async def revise(self, tournament_id: str, changed: Mapping[EntryId, AnyEntry]) -> None:
        """For an erasure: stores the log again under new ids, with these entries in place of the old ones."""
        words = [word for at, entry in changed.items() for word in (at, FORMAT, msgspec.msgpack.encode(entry))]
        await self._redis.evaluate(_SCRIPTS["revise"], _keys(tournament_id), *words)

    async def delete(self, tournament_id: str) -> None:
        await self._redis.call("UNLINK", *_keys(tournament_id))

    async def all(self) -> set[str]:
        """For an operator."""
        return await self._redis.ids(TABLE_ID_LENGTH, "tournament")

    async def note(self, player_id: str, tournament_id: str) -> None:
        """Before the player makes or enters the tournament, so that none of theirs is ever missing."""
        await self._redis.call("ZADD", _list_key(player_id), "NX", self._redis.now(), tournament_id)

    async def forget(self, player_id: str, tournament_id: str) -> None:
        await self._redis.call("ZREM", _list_key(player_id), tournament_id)

    async def of_player(self, player_id: str, most: int | None = None) -> list[str]:
        """Newest first."""
        return [one.decode() for one in await self._redis.call("ZREVRANGE", _list_key(player_id), 0, (most or 0) - 1)]


def _decoded(rows: list[Row]) -> list[tuple[EntryId, AnyEntry]]:
    if any(fields[0] not in _READABLE for _, fields in rows):
        raise UnknownFormat("the tournament has an entry of a later release")
    return [(entry_id, _decode(fields[1])) for entry_id, fields in rows]


def _keys(tournament_id: str) -> tuple[bytes, ...]:
    if not TABLE_ID.fullmatch(tournament_id):  # nothing but an id of our own making gets into a key
        raise no_such_tournament()
    return tuple(f"continental:{{{tournament_id}}}:{part}".encode() for part in ("tournament", "scored"))


def _list_key(player_id: str) -> bytes:
    return f"continental:{{{player_id}}}:tournaments".encode()
