"""The HTTP paths."""

from importlib.resources import files

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from continental_protocol import asyncapi
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Error, Tables
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_server.net.allowances import Allowance
from continental_server.net.node import Node
from continental_server.runtime import metrics
from continental_server.store.redis.link import Unavailable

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

_STATUS = {Code.NO_SUCH_TABLE: 404, Code.NOT_ALLOWED: 409, Code.RATE_LIMITED: 429, Code.UNAVAILABLE: 503}


def make_app(node: Node) -> Starlette:
    def admit(request: Request) -> Allowance:
        assert request.client
        allowance = node.allowances.of(request.client.host, request.headers.getlist("X-Forwarded-For"))
        allowance.requests.take()
        return allowance

    async def healthz(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readyz(request: Request) -> Response:
        ready = await node.redis.ready()
        return PlainTextResponse("ok\n") if ready else PlainTextResponse("Redis cannot be reached\n", 503)

    async def show_metrics(request: Request) -> Response:
        admit(request)
        return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)

    async def tables(request: Request) -> Response:
        admit(request)
        return _json(msgspec.json.encode(Tables(await node.lobby.tables())))

    async def record(request: Request) -> Response:
        file = await node.rooms.record(request.path_params["table"], admit(request).history)
        if file is None:
            raise Refused(Code.NOT_ALLOWED, "the game is not over; its record would show the hands")
        return _json(file)

    presets = {name: make_rules({"preset": name}) for name in PRESETS}
    return Starlette(
        routes=[
            Route("/healthz", healthz),
            Route("/readyz", readyz),
            Route("/metrics", show_metrics),
            Route("/v1/asyncapi.json", _json(msgspec.json.encode(asyncapi.document())), methods=["GET"]),
            Route("/v1/presets", _json(msgspec.json.encode(presets)), methods=["GET"]),
            Route("/v1/tables", tables),
            Route("/v1/tables/{table}/record", record),
            Mount("/", StaticFiles(directory=str(files("continental_web") / "static"), html=True)),
        ],
        exception_handlers={Refused: _refuse, Unavailable: _refuse},
    )


def _json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, Refused) else Refused(Code.UNAVAILABLE, "storage did not answer: ask again")
    return _json(msgspec.json.encode(Error(refusal.code, refusal.message)), _STATUS[refusal.code])
