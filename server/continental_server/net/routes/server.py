"""The server's health, and its descriptions of itself."""

from functools import cache
from importlib.resources import files
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from continental_protocol import asyncapi
from continental_protocol.errors import Code, Refused
from continental_server.net import openapi
from continental_server.net.reference import page
from continental_server.net.requested_url import requested_url
from continental_server.net.routes.dispatch import FREE, ROUTES, Call, route
from continental_server.runtime import metrics

_STYLE = (files("continental_server.net.reference") / "reference.css").read_bytes()


@route("GET", "/healthz", FREE, gives="text/plain", origins="none", strangers=True)
async def health(call: Call) -> Response:
    """Says `ok` while the process runs."""
    return PlainTextResponse("ok\n")


@route("GET", "/readyz", FREE, gives="text/plain", origins="none", strangers=True)
async def readiness(call: Call) -> Response:
    """Says `ok` while Redis takes writes. Otherwise the status is 503, also with plain text."""
    if await call.node.storage.redis.ready():
        return PlainTextResponse("ok\n")
    return PlainTextResponse("Redis cannot be reached, or takes no writes\n", 503)


@route("GET", "/metrics", gives="text/plain", origins="none", strangers=True)
async def server_metrics(call: Call) -> Response:
    """The metrics, for Prometheus. A club serves them only with `--open-metrics`, and then to anybody."""
    if call.node.club.name and not call.node.settings.open_metrics:
        raise Refused(Code.NOT_FOUND, "a club serves its metrics only if it is started with --open-metrics")
    return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)


@route("GET", "/v1/ws", FREE, gives="text/plain", status=426, origins="none", strangers=True)
async def websocket(call: Call) -> Response:
    """The websocket, which `/v1/asyncapi.json` describes. This is the answer to a request that asks for no upgrade."""
    return PlainTextResponse("this is a websocket: see /v1/reference\n", 426, {"Upgrade": "websocket"})


@route("GET", "/v1/openapi.json", strangers=True)
async def openapi_document(call: Call) -> dict[str, Any]:
    """Every HTTP path, as OpenAPI 3.1."""
    return _openapi() | {"servers": [{"url": _own_url(call)}]}


@route("GET", "/v1/asyncapi.json", strangers=True)
async def asyncapi_document(call: Call) -> dict[str, Any]:
    """Every message of the websocket, as AsyncAPI 3."""
    return asyncapi.document(_own_url(call))


@route("GET", "/v1/reference", gives="text/html", strangers=True)
async def reference(call: Call) -> Response:
    """Every message of the websocket, as a page."""
    return HTMLResponse(page.render(await asyncapi_document(call)))


@route("GET", "/v1/reference.css", FREE, gives="text/css", strangers=True)
async def reference_style(call: Call) -> Response:
    """The style sheet of that page."""
    return Response(_STYLE, media_type="text/css")


@cache
def _openapi() -> dict[str, Any]:
    return openapi.document(ROUTES)


def _own_url(call: Call) -> str:
    return call.node.settings.public_url or requested_url(call.request)
