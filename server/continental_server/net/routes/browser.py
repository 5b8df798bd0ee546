"""What this server's page gets over HTTP because a websocket cannot give it: a lasting cookie, and QR codes."""

import asyncio
from typing import Annotated

import segno
from msgspec import Meta, Struct
from starlette.responses import Response

from continental_protocol.errors import Code, Refused
from continental_server.net.cookies import KeptPlayer, PlayerCookies
from continental_server.net.requested_url import origin_of
from continental_server.net.routes.dispatch import REQUEST, Call, json_response, route

MOST_QR_BYTES = 256

Port = Annotated[int, Meta(description="The port of the page that asks.")]


class PlayersRequest(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A change to the players whom a browser can be."""

    remember: Annotated[str, Meta(max_length=256)] | None = None
    """A token for the browser to keep."""
    forget: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}$(?!\n)")] | None = None
    """The id of a player for it to drop."""


class KeptPlayers(Struct):
    """The players whom a browser can be."""

    players: list[KeptPlayer]
    """The latest first."""


class QrRequest(Struct, forbid_unknown_fields=True):
    """What a QR code is to say. It comes in a body, since a URL would reach logs."""

    text: str
    """At most 256 bytes."""


class QrCode(Struct):
    """A QR code, black on white in any theme, and with no size of its own."""

    image: str
    """An SVG, as a `data:` URL."""


@route("POST", "/v1/browser/{port}/players", gives=KeptPlayers, origins="own", strangers=True)
async def kept_players(call: Call, port: Port, body: PlayersRequest) -> Response:
    """Reads and changes the tokens that this browser keeps in cookies."""
    storage, (scheme, _, page_port) = call.node.storage, origin_of(call.request.headers["Origin"])
    if port != page_port:
        raise Refused(Code.BAD_MESSAGE, f"the path must name the port of the page, which is {page_port}")
    cookies = PlayerCookies(storage.players, call.request.cookies, is_secure=scheme == "https")
    call.budget["commands"].charge(REQUEST["commands"] * await cookies.load())
    if body.forget:
        cookies.forget(body.forget)
    if body.remember is not None:
        await cookies.remember(body.remember, storage.redis.now())
    response = json_response(KeptPlayers(cookies.players()))
    cookies.write(response)
    return response


@route("POST", "/v1/qr", {"commands": 40 * REQUEST["commands"]}, origins="own")
async def qr_code(call: Call, body: QrRequest) -> QrCode:
    """Draws a QR code."""
    if not 0 < len(body.text.encode()) <= MOST_QR_BYTES:
        raise Refused(Code.BAD_MESSAGE, f"`text` must have 1 to {MOST_QR_BYTES} bytes")
    return await asyncio.to_thread(_draw_qr, body.text)


def _draw_qr(text: str) -> QrCode:
    return QrCode(segno.make_qr(text, encoding="utf-8").svg_data_uri(light="white", omitsize=True))
