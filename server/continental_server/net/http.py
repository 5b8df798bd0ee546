"""The HTTP paths."""

from importlib.resources import files
from typing import Any

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Match, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

import continental_web
from continental_protocol import asyncapi
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Error, Tables
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_server.net.browser.routes import browser_routes
from continental_server.net.budgets import Budget
from continental_server.net.coach_routes import coach_routes
from continental_server.net.league_routes import league_routes
from continental_server.net.node import Node
from continental_server.net.reference import page
from continental_server.net.reference.address import requested_url
from continental_server.runtime import faults, metrics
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
    ("Cache-Control", "no-cache"),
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


def make_app(node: Node) -> Starlette:
    def budget_of(request: Request) -> Budget:
        assert request.client
        return node.budgets.of(request.client.host, request.headers.getlist("X-Forwarded-For"))

    def admit(request: Request) -> Budget:
        budget = budget_of(request)
        budget.requests.take()
        return budget

    async def healthz(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readyz(request: Request) -> Response:
        ready = await node.storage.redis.ready()
        return (
            PlainTextResponse("ok\n")
            if ready
            else PlainTextResponse("Redis cannot be reached, or takes no writes\n", 503)
        )

    async def show_metrics(request: Request) -> Response:
        admit(request)
        return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)

    def describe(request: Request) -> dict[str, Any]:
        admit(request)
        return asyncapi.document(node.settings.public_url or requested_url(request))

    async def schema(request: Request) -> Response:
        return _json(msgspec.json.encode(describe(request)))

    async def reference(request: Request) -> Response:
        return HTMLResponse(page.render(describe(request)))

    async def tables(request: Request) -> Response:
        admit(request)
        return _json(msgspec.json.encode(Tables(await node.storage.lobby.tables())))

    async def record(request: Request) -> Response:
        return _json(await node.tables.record(request.path_params["table"], admit(request).history))

    async def refuse(request: Request, error: Exception) -> Response:
        refusal = (
            error if isinstance(error, Refused) else Refused(Code.UNAVAILABLE, "storage did not answer: ask again")
        )
        if refusal.code == Code.RATE_LIMITED:
            node.budgets.log_refusal(budget_of(request), None, refusal)
        return _json(
            msgspec.json.encode(Error(refusal.code, refusal.message, limit=refusal.limit)), _STATUS[refusal.code]
        )

    presets = {name: make_rules({"preset": name}) for name in PRESETS}
    style = (files("continental_server.net.reference") / "reference.css").read_bytes()
    upgrade = PlainTextResponse("this is a websocket: see /v1/reference\n", 426, {"Upgrade": "websocket"})
    # These tell everyone the same and read no cookie, so a page from any origin may use them.
    public: list[BaseRoute] = [
        Route("/v1/asyncapi.json", schema),
        Route("/v1/reference", reference),
        Route("/v1/reference.css", Response(style, media_type="text/css"), methods=["GET"]),
        Route("/v1/presets", _json(msgspec.json.encode(presets)), methods=["GET"]),
        Route("/v1/tables", tables),
        Route("/v1/tables/{table}/record", record),
        *league_routes(node.league, admit),
        *coach_routes(node, admit),
        Mount("/sdk", StaticFiles(directory=continental_web.SDK)),
    ]
    return Starlette(
        routes=[
            Route("/healthz", healthz),
            Route("/readyz", readyz),
            Route("/metrics", show_metrics),
            Route("/v1/ws", upgrade, methods=["GET"]),
            *public,
            *browser_routes(node, admit),
            Mount("/", StaticFiles(directory=continental_web.PAGE, html=True)),
        ],
        middleware=[Middleware(_allow_any_origin, public)],
        exception_handlers={Refused: refuse, Unavailable: refuse, UnknownFormat: refuse, Exception: _fail},
    )


def _allow_any_origin(app: ASGIApp, routes: list[BaseRoute]) -> ASGIApp:
    """Grants CORS on the paths of `routes` alone. A route's own middleware would never see a preflight request."""
    granting = CORSMiddleware(app, allow_origins=["*"], allow_methods=["GET", "POST"])

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        is_public = any(route.matches(scope)[0] != Match.NONE for route in routes)
        await (granting if is_public else app)(scope, receive, send)

    return dispatch


def _json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


async def _fail(request: Request, error: Exception) -> Response:
    faults.report("http", error)
    return PlainTextResponse("the server failed\n", 500)
