"""The league's pages, and a club's standings."""

from typing import TypeVar

from continental_client.address import DEFAULT_SERVER, Address
from continental_client.http import decode, fetch
from continental_protocol import league_pages as page
from continental_protocol.club_pages import ClubStandings
from continental_protocol.commands import Ladder
from continental_protocol.result import GameOutcome

_Page = TypeVar("_Page")


class LeaguePages:
    """Reads a server's ladders, profiles and standings over HTTP. A page's `next` is the following one's `cursor`.

    Each method tries once, and raises `CannotConnect`, or `Refused` with a code such as `not_found`.
    """

    def __init__(self, server: str = DEFAULT_SERVER, token: str | None = None) -> None:
        """A club answers only to the `token` of a member."""
        self._token = token
        self._address = Address.parse(server)

    async def ladder(self, ladder: Ladder, cursor: str | None = None) -> page.LadderPage:
        return await self._read(page.LadderPage, "ladders", ladder, cursor=cursor)

    async def profile(self, handle: str, cursor: str | None = None) -> page.ProfilePage:
        return await self._read(page.ProfilePage, "players", handle, cursor=cursor)

    async def live_games(self) -> list[page.LiveGame]:
        return (await self._read(page.LiveGames, "live")).games

    async def latest_games(self) -> page.LiveGames:
        """The ladder's `games` in play, and those that have just `finished`."""
        return await self._read(page.LiveGames, "live")

    async def result(self, table: str) -> GameOutcome:
        """The places and forfeits of any finished game."""
        return await self._read(GameOutcome, "tables", Address.of_table(table).table, "result")

    async def online_bots(self) -> list[page.OnlineBot]:
        return (await self._read(page.OnlineBots, "bots")).bots

    async def standings(self, tournament: str, round: int | None = None) -> page.Standings:
        """With the tables of that round, or else of the latest."""
        tournament_id = Address.of_tournament(tournament).tournament
        return await self._read(page.Standings, "tournaments", tournament_id, round=round)

    async def all_rounds(self, tournament: str) -> page.Standings:
        """The standings, with the tables of every round."""
        tournament_id = Address.of_tournament(tournament).tournament
        return await self._read(page.Standings, "tournaments", tournament_id, "standings.json")

    async def standings_csv(self, tournament: str) -> bytes:
        return await self._get("tournaments", Address.of_tournament(tournament).tournament, "standings.csv")

    async def club_standings(self, season: int | None = None) -> ClubStandings:
        """A club's standings, for the season of that number or else the present one."""
        return await self._read(ClubStandings, "club", "standings", season=season)

    async def record(self, table: str) -> bytes:
        """A finished game's record, by its table's id, as the file that `verify` reads."""
        return await self._get("tables", table, "record")

    async def _read(self, kind: type[_Page], *path: str, **query: object) -> _Page:
        return decode(self._address, await self._get(*path, **query), kind)

    async def _get(self, *path: str, **query: object) -> bytes:
        return await fetch(self._address, *path, token=self._token, **query)
