"""Serves the declared HTTP routes, with compression, CORS, and an `error` frame for each refusal."""

from collections.abc import Sequence
from functools import partial

from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Error
from continental_server.net.budgets import Budget, Cost
from continental_server.net.node import Node
from continental_server.net.requested_url import is_from_own_page
from continental_server.net.routes import ROUTES
from continental_server.net.routes.dispatch import Call, Route, json_response
from continental_server.runtime import faults
from continental_server.store.profiles import banned
from continental_server.store.redis import Unavailable
from continental_table.formats.log import UnknownFormat

HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
]

_STATUS = {
    Code.BAD_MESSAGE: 400,
    Code.BAD_TOKEN: 403,
    Code.NO_SUCH_TABLE: 404,
    Code.NOT_FOUND: 404,
    Code.NOT_ALLOWED: 409,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}
# Anything larger is compressed in a thread, so that no claim waits behind it.
INLINE_GZIP_BYTES = 8 * 1024
TOKEN_LOOKUP: Cost = {"commands": 2}


def make_app(node: Node) -> Starlette:
    served, for_any_origin = [], []
    for route in sorted(ROUTES, key=lambda route: route.path.startswith("/{")):  # the page takes all that is left
        served.append(routing.Route(route.path, partial(_serve, node, route), methods=[route.method]))
        if route.origins == "any":
            for_any_origin.append(served[-1])
    middleware = [
        Middleware(GZipMiddleware, compresslevel=5, thread_minimum_size=INLINE_GZIP_BYTES),
        Middleware(_allow_any_origin, for_any_origin),
    ]
    return Starlette(routes=served, middleware=middleware, exception_handlers={Exception: _fail})


async def _serve(node: Node, route: Route, request: Request) -> Response:
    try:
        response = await _answer(node, route, request)
    except HTTPException as missing:
        response = PlainTextResponse(missing.detail, missing.status_code)
    response.headers.setdefault("Cache-Control", "no-cache")
    return response


async def _answer(node: Node, route: Route, request: Request) -> Response:
    assert request.client
    if route.origins == "own" and not is_from_own_page(request, node.settings.public_url):
        message = "only this server's own pages may ask this, in JSON; behind a proxy, set --public-url"
        return json_response(Error(Code.NOT_ALLOWED, message), 403)
    budget = node.budgets.of(request.client.host, request.headers.getlist("X-Forwarded-For"))
    try:
        is_closed = node.club.name and not route.strangers
        if is_closed and (rejection := await _reject_stranger(node, request, budget)):
            return rejection
        response = await route.answer(Call(node, request, budget))
    except (Unavailable, UnknownFormat):
        return json_response(Error(Code.UNAVAILABLE, "storage did not answer: ask again"), 503)
    except Refused as refusal:
        if refusal.code == Code.RATE_LIMITED:
            node.budgets.log_refusal(budget, None, refusal)
        return json_response(Error.of(refusal), _STATUS[refusal.code])
    if is_closed or route.origins == "own":
        response.headers["Cache-Control"] = "no-store"
    return response


async def _reject_stranger(node: Node, request: Request, budget: Budget) -> Response | None:
    """None for a club's member. It comes before all else, so that a stranger cannot even learn what exists."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    budget.take(TOKEN_LOOKUP)
    profile = await node.storage.players.holder_of(token.strip()) if scheme.lower() == "bearer" else None
    if profile:
        return json_response(Error.of(banned()), 403) if profile.banned_at else None
    message = "this server is a club: send a member's token, as `Authorization: Bearer TOKEN`"
    response = json_response(Error(Code.NOT_ALLOWED, message, cause="members_only"), 401)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _allow_any_origin(app: ASGIApp, routes: Sequence[routing.Route]) -> ASGIApp:
    """Grants CORS on the paths of `routes` alone. A route's own middleware would never see a preflight request."""
    granting = CORSMiddleware(app, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["Authorization"])

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        is_public = any(route.matches(scope)[0] != routing.Match.NONE for route in routes)
        await (granting if is_public else app)(scope, receive, send)

    return dispatch


async def _fail(request: Request, error: Exception) -> Response:
    faults.report("http", error)
    return PlainTextResponse("the server failed\n", 500)
