"""The league's pages."""

from typing import Annotated

from msgspec import Meta
from starlette.responses import Response

from continental_protocol import league_pages as page
from continental_protocol.errors import Code, Refused
from continental_server.league.spreadsheet import as_csv
from continental_server.league.standings import CSV_COLUMNS
from continental_server.league.terms import TERMS
from continental_server.net.budgets import Cost
from continental_server.net.routes.dispatch import REQUEST, Call, csv_download, route

STANDINGS: Cost = REQUEST | {"history": 0}

LadderName = Annotated[str, Meta(description="The ladder: `people` or `bots`.")]
Handle = Annotated[str, Meta(description="A handle, in any letter case.")]
Cursor = Annotated[int, Meta(description="The `next` of the page before, which is a whole number.")]
Tournament = Annotated[str, Meta(description="The tournament's id.")]
Round = Annotated[int, Meta(description="The number of the round whose tables to show. The default is the latest.")]


@route("GET", "/v1/ladders/{ladder}")
async def ladder(call: Call, ladder: LadderName, cursor: Cursor | None = None) -> page.LadderPage:
    """A page of a ladder, best first."""
    if (name := ladder.lower()) not in TERMS:
        raise Refused(Code.NOT_FOUND, f"the ladders are {' and '.join(TERMS)}")
    return await call.node.league.pages.ladder(name, cursor or 0)


@route("GET", "/v1/players/{handle}")
async def profile(call: Call, handle: Handle, cursor: Cursor | None = None) -> page.ProfilePage:
    """A handle's rating over time, and a page of its rated games."""
    return await call.node.league.pages.profile(handle, cursor)


@route("GET", "/v1/live")
async def live_games(call: Call) -> page.LiveGames:
    """The newest ladder games: those in play, and those that have just ended."""
    return await call.node.league.pages.live()


@route("GET", "/v1/bots")
async def online_bots(call: Call) -> page.OnlineBots:
    """The bots that accept challenges."""
    return await call.node.league.pages.bots()


@route("GET", "/v1/tournaments/{tournament}", STANDINGS)
async def standings(call: Call, tournament: Tournament, round: Round | None = None) -> page.Standings:
    """A tournament's standings, and the tables of one round."""
    return await call.node.league.tournaments.standings(tournament, round)


@route("GET", "/v1/tournaments/{tournament}/standings.json", STANDINGS)
async def standings_with_all_rounds(call: Call, tournament: Tournament) -> page.Standings:
    """A tournament's standings, and the tables of every round."""
    return await call.node.league.tournaments.all_rounds(tournament)


@route("GET", "/v1/tournaments/{tournament}/standings.csv", STANDINGS, gives="text/csv")
async def standings_csv(call: Call, tournament: Tournament) -> Response:
    """A tournament's standings for a spreadsheet, in UTF-8 with a byte-order mark."""
    return csv_download(as_csv(CSV_COLUMNS, (await standings(call, tournament)).rows), "standings.csv")
