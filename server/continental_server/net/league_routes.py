"""The league's HTTP paths."""

import re
from collections.abc import Callable

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from continental_protocol.errors import Code, Refused
from continental_protocol.league_pages import Standings
from continental_server.league.service import League
from continental_server.league.standings import as_csv
from continental_server.league.terms import TERMS
from continental_server.net.budgets import Budget


def league_routes(league: League, admit: Callable[[Request], Budget]) -> list[Route]:
    """`admit` charges a request to its address."""

    async def ladder(request: Request) -> Response:
        admit(request)
        if (name := request.path_params["ladder"].lower()) not in TERMS:
            raise Refused(Code.NOT_FOUND, f"the ladders are {' and '.join(TERMS)}")
        return _json(await league.pages.ladder(name, _number(request, "cursor") or 0))

    async def profile(request: Request) -> Response:
        admit(request)
        return _json(await league.pages.profile(request.path_params["handle"], _number(request, "cursor")))

    async def live(request: Request) -> Response:
        admit(request)
        return _json(await league.pages.live())

    async def bots(request: Request) -> Response:
        admit(request)
        return _json(await league.pages.bots())

    async def standings(request: Request) -> Standings:
        history = admit(request).history
        return await league.tournaments.standings(request.path_params["id"], history, _number(request, "round"))

    async def standings_as_json(request: Request) -> Response:
        return _json(await standings(request))

    async def standings_as_csv(request: Request) -> Response:
        download = {"Content-Disposition": 'attachment; filename="standings.csv"'}
        return Response(as_csv((await standings(request)).rows), headers=download, media_type="text/csv")

    return [
        Route("/v1/ladders/{ladder}", ladder),
        Route("/v1/players/{handle}", profile),
        Route("/v1/live", live),
        Route("/v1/bots", bots),
        Route("/v1/tournaments/{id}", standings_as_json),
        Route("/v1/tournaments/{id}/standings.csv", standings_as_csv),
    ]


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text and not re.fullmatch(r"[0-9]{1,12}", text):
        raise Refused(Code.BAD_MESSAGE, f"`{name}` must be a whole number of at most 12 digits")
    return int(text) if text else None


def _json(body: object) -> Response:
    return Response(msgspec.json.encode(body), media_type="application/json")
