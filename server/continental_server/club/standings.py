"""A club's standings, which are a fold of the results log. It is stored as far as it has come, and only moved on."""

import asyncio
from bisect import bisect_right
from contextlib import suppress

import msgspec
from msgspec import Struct

from continental_protocol.club_pages import ClubStandings, ClubStandingsRow
from continental_protocol.errors import Code, Refused
from continental_server.runtime import metering
from continental_server.store.redis import Unavailable
from continental_server.store.results import Result
from continental_server.store.storage import Storage

# It can be deleted at any time. Each value is whole in itself, so it does not matter which node wrote last.
_KEY = b"continental:{results}:standings"


class Tally(Struct, array_like=True):
    """The sums of one member's games in one season."""

    games: int = 0
    wins: int = 0
    places: int = 0
    points: int = 0


class Tallies(Struct):
    """The fold up to the entry `cursor`, by season and player. It holds while the log's `revision` and `starts` do."""

    revision: int
    starts: list[int]
    seasons: list[dict[str, Tally]]
    cursor: bytes = b"0"

    def add(self, result: Result) -> None:
        """A game counts if two members played it, and it was played to its end."""
        if sum(map(bool, result.players)) < 2 or result.ended_early:
            return
        season, outcome = self.seasons[bisect_right(self.starts, result.at) - 1], result.outcome
        assert outcome.places
        for seat, player in enumerate(result.players):
            if player:
                place = len(result.players) if seat in result.away and not result.contest else outcome.places[seat]
                tally = season.setdefault(player, Tally())
                tally.games += 1
                tally.wins += place == 1
                tally.places += place
                tally.points += result.totals[seat]


def ranking(tallies: dict[str, Tally], names: dict[str, str]) -> list[ClubStandingsRow]:
    """Of those who have a name."""

    def merit(player: str) -> tuple[float, ...]:
        tally = tallies[player]
        return -tally.wins, tally.places / tally.games, -tally.games

    rows, ranks = [], dict[object, int]()
    for number, player in enumerate(sorted(names, key=lambda player: (merit(player), names[player])), 1):
        games, wins, places, points = msgspec.structs.astuple(tallies[player])
        rank, averages = ranks.setdefault(merit(player), number), (round(places / games, 2), round(points / games, 1))
        rows.append(ClubStandingsRow(rank, names[player], games, wins, averages[0], points, averages[1]))
    return rows


class Scoreboard:
    """Showing a season reads only the games that have ended since any node last did, unless one was voided."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._folding = asyncio.Lock()

    async def standings(self, number: int | None = None) -> ClubStandings:
        """Of that season, or else of the present one."""
        seasons = await self._storage.club.seasons()
        if number is not None and not 1 <= number <= len(seasons):
            raise Refused(Code.NOT_FOUND, f"the seasons are numbered from 1 to {len(seasons)}")
        season = seasons[-1 if number is None else number - 1]
        async with self._folding:
            tallies = (await self._up_to_date([one.since for one in seasons])).seasons[season.number - 1]
        metering.read(len(tallies))
        return ClubStandings(season, seasons, ranking(tallies, await self._storage.players.names(tallies)))

    async def _up_to_date(self, starts: list[int]) -> Tallies:
        redis, results = self._storage.redis, self._storage.results
        revision, stored = await asyncio.gather(results.revision(), redis.call("GET", _KEY))
        tallies = Tallies(revision, starts, [{} for _ in starts])
        with suppress(msgspec.DecodeError):  # there is none, or it is another release's
            old = msgspec.msgpack.decode(stored or b"", type=Tallies)
            if (old.revision, old.starts) == (revision, starts) and await results.has_entry(old.cursor):
                tallies = old
        began_at = tallies.cursor
        async for tallies.cursor, page in results.counted_after(began_at):
            for result in page:
                tallies.add(result)
        if tallies.cursor != began_at:
            with suppress(Unavailable):  # a full Redis can still show them
                await redis.call("SET", _KEY, msgspec.msgpack.encode(tallies))
        return tallies
