"""The league's pages, which need no player."""

import asyncio
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, build_opener

import msgspec

from continental_client.address import DEFAULT_SERVER, Address
from continental_client.errors import CannotConnect, ClientError
from continental_protocol import league_pages as page
from continental_protocol.commands import Ladder
from continental_protocol.errors import Refused
from continental_protocol.frames import Error
from continental_protocol.result import GameOutcome
from continental_protocol.tolerance import convert_tolerantly

TIMEOUT_SECONDS = 20

_Page = TypeVar("_Page")


class LeaguePages:
    """Reads a server's ladders, profiles and standings over HTTP. A page's `next` is the following one's `cursor`.

    Each method tries once, and raises `CannotConnect`, or `Refused` with a code such as `not_found`.
    """

    def __init__(self, server: str = DEFAULT_SERVER) -> None:
        self._address = Address.parse(server)

    async def ladder(self, ladder: Ladder, cursor: str | None = None) -> page.LadderPage:
        return await self._read(page.LadderPage, "ladders", ladder, cursor=cursor)

    async def profile(self, handle: str, cursor: str | None = None) -> page.ProfilePage:
        return await self._read(page.ProfilePage, "players", handle, cursor=cursor)

    async def live_games(self) -> list[page.LiveGame]:
        return (await self._read(page.LiveGames, "live")).games

    async def finished_games(self) -> list[page.FinishedGame]:
        """The ladder games that have just ended."""
        return (await self._read(page.LiveGames, "live")).finished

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

    async def _read(self, kind: type[_Page], *path: str, **query: object) -> _Page:
        return self._decode(await self._get(*path, **query), kind)

    async def _get(self, *path: str, **query: object) -> bytes:
        address, given = self._address, urlencode({name: value for name, value in query.items() if value is not None})
        url = f"{address.server}/v1/{'/'.join(quote(part, safe='') for part in path)}{given and '?'}{given}"

        def get() -> bytes:
            opener = build_opener(ProxyHandler({} if address.is_local else None))
            try:
                with opener.open(url, timeout=TIMEOUT_SECONDS) as reply:
                    return bytes(reply.read())
            except HTTPError as refusal:
                with refusal:
                    error = self._decode(refusal.read(), Error)
                raise Refused(error.code, error.message, limit=error.limit) from None

        try:
            return await asyncio.to_thread(get)
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise CannotConnect(
                f"cannot connect to {address.server}: {getattr(cause, 'strerror', None) or cause}"
            ) from None

    def _decode(self, body: bytes, kind: type[_Page]) -> _Page:
        try:
            value: _Page = convert_tolerantly(msgspec.json.decode(body), msgspec.inspect.type_info(kind))
        except (msgspec.MsgspecError, TypeError, KeyError):
            raise ClientError(f"{self._address.server} gave no page of the league: it may be an older server") from None
        return value
