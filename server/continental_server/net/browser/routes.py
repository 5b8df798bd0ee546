"""The paths, and the check that only this server's own pages use them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

import msgspec
import segno
from msgspec import Meta, Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Error
from continental_server.net.browser.cookies import PlayerCookies
from continental_server.net.budgets import Budget
from continental_server.net.node import Node
from continental_server.net.reference.address import requested_url

# Drawing a QR code takes as long as this many usual requests.
QR_REQUESTS = 40
MOST_QR_BYTES = 256

_USUAL_PORTS = {"http": 80, "https": 443}

_Body = TypeVar("_Body", bound=Struct)
_Endpoint = Callable[[Request], Awaitable[Response]]


class PlayersRequest(Struct, forbid_unknown_fields=True):
    """A token for the browser to keep, and the id of a player for it to drop."""

    remember: Annotated[str, Meta(max_length=256)] | None = None
    forget: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")] | None = None


class QrRequest(Struct, forbid_unknown_fields=True):
    """What a QR code is to say. It comes in a body, since a URL would reach logs."""

    text: str


def browser_routes(node: Node, admit: Callable[[Request], Budget]) -> list[Route]:
    """`admit` charges a request to its address."""

    def for_own_pages(endpoint: _Endpoint) -> _Endpoint:
        async def guarded(request: Request) -> Response:
            if _is_from_own_page(request, node.settings.public_url):
                return await endpoint(request)
            message = "only this server's own pages may ask this, in JSON; behind a proxy, set --public-url"
            return _json(Error(Code.NOT_ALLOWED, message), 403)

        return guarded

    async def players(request: Request) -> Response:
        budget, wish = admit(request), await _read(request, PlayersRequest)
        scheme, _, port = _origin_of(request.headers["Origin"])
        if request.path_params["port"] != port:
            raise Refused(Code.BAD_MESSAGE, f"the path must name the port of the page, which is {port}")
        cookies = PlayerCookies(node.storage.players, request.cookies, is_secure=scheme == "https")
        budget.requests.charge(await cookies.load())
        if wish.forget:
            cookies.forget(wish.forget)
        if wish.remember is not None:
            await cookies.remember(wish.remember, node.storage.redis.now())
        response = _json({"players": cookies.players()})
        cookies.write(response)
        return response

    async def qr(request: Request) -> Response:
        admit(request).requests.charge(QR_REQUESTS)
        text = (await _read(request, QrRequest)).text
        if not 0 < len(text.encode()) <= MOST_QR_BYTES:
            raise Refused(Code.BAD_MESSAGE, f"`text` must have 1 to {MOST_QR_BYTES} bytes")
        return _json({"image": await asyncio.to_thread(_draw_qr, text)})

    return [
        Route("/v1/browser/{port:int}/players", for_own_pages(players), methods=["POST"]),
        Route("/v1/qr", for_own_pages(qr), methods=["POST"]),
    ]


def _is_from_own_page(request: Request, public_url: str | None) -> bool:
    """A browser lets no page forge these headers, nor send JSON to another origin that grants no CORS."""
    headers = request.headers
    if headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
        return False
    try:
        origin = _origin_of(headers.get("Origin", ""))
        if "Sec-Fetch-Site" in headers:  # browsers send it over TLS, so no proxy's Host matters there
            return headers["Sec-Fetch-Site"] == "same-origin"
        return any(url and origin == _origin_of(url) for url in (public_url, requested_url(request)))
    except (KeyError, ValueError):
        return False


def _origin_of(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    usual_port = _USUAL_PORTS[parts.scheme]
    return parts.scheme, parts.hostname, parts.port or usual_port


async def _read(request: Request, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, ClientDisconnect) as error:
        raise Refused(Code.BAD_MESSAGE, f"the body cannot be read: {error!s:.200}") from None


def _draw_qr(text: str) -> str:
    """Black on white in any theme, and with no size of its own."""
    return segno.make_qr(text, encoding="utf-8").svg_data_uri(light="white", omitsize=True)


def _json(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, {"Cache-Control": "no-store"}, "application/json")
