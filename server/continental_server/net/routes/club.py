"""A club's standings, and what somebody who has only an invitation may ask."""

from typing import Annotated

from msgspec import Meta
from starlette.responses import Response

from continental_protocol import club_pages as page
from continental_server.club.invitations import read_code
from continental_server.league.spreadsheet import as_csv
from continental_server.net.routes.dispatch import REQUEST, Call, csv_download, route

SeasonNumber = Annotated[int, Meta(description="The season's number, from 1. The default is the present one.")]


@route("GET", "/v1/club/standings", REQUEST | {"history": 0})
async def club_standings(call: Call, season: SeasonNumber | None = None) -> page.ClubStandings:
    """A club's standings for one season, of the games that two or more members played."""
    call.node.club.require()
    await call.node.settler.wait_until_listed()
    return await call.node.club.scoreboard.standings(season)


@route("GET", "/v1/club/standings.csv", REQUEST | {"history": 0}, gives="text/csv")
async def club_standings_csv(call: Call, season: SeasonNumber | None = None) -> Response:
    """A club's standings for a spreadsheet, in UTF-8 with a byte-order mark."""
    found = await club_standings(call, season)
    return csv_download(
        as_csv(page.ClubStandingsRow.__struct_fields__, found.rows), f"season-{found.season.number}.csv"
    )


@route("POST", "/v1/club/invitation", strangers=True)
async def inspect_invitation(call: Call, body: page.InvitationRequest) -> page.InvitationDetails:
    """Tells what an invitation is for, without using it."""
    call.node.club.require()
    invitation = await call.node.club.invitations.find(read_code(body.invitation))
    return page.InvitationDetails(call.node.club.name, invitation.admin)


@route("POST", "/v1/club/returns", REQUEST | {"work": 1}, strangers=True)
async def ask_to_return(call: Call, body: page.ReturnRequest) -> page.ReturnStatus:
    """Asks the admins to let this device be a member who has lost theirs, or tells what they have answered."""
    call.node.club.require()
    return await call.node.club.returns.ask(body)
