"""Where a request becomes a websocket: the opening handshake, and the websockets that are open."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from continental_protocol.codecs import CODECS, JSON
from continental_protocol.errors import Close
from continental_server.net.node import Node
from continental_server.net.public_address import PublicAddress
from continental_server.net.websocket import Websocket
from continental_server.runtime.outbox import WriteBatch

PATH = "/v1/ws"
VERSION = "13"


class Gateway:
    """Opens a node's websockets, and closes them when the node stops."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._websockets: set[Websocket] = set()
        self._batch = WriteBatch()
        self._public_address = PublicAddress(node.settings)

    def upgrade(self, transport: asyncio.Transport, request: Request) -> None:
        """Answers a request for a websocket. The caller gives up the transport, and nothing keeps the request."""
        response = _answer(request, self._node.cut_off)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            transport.write(response.serialize())
            transport.close()
        elif peer := transport.get_extra_info("peername"):
            codec = CODECS.get(response.headers.get("Sec-WebSocket-Protocol", ""), JSON)
            budget = self._node.budgets.of(peer[0], request.headers.get_all("X-Forwarded-For"))
            websocket = Websocket(self._node, transport, codec, budget, self._websockets, self._batch)
            port = transport.get_extra_info("sockname")[1]
            websocket.public_url = self._public_address.for_client(peer[0], port, request.headers)
            transport.write(response.serialize())
            transport.set_protocol(websocket)
            websocket.connection_made(transport)
        else:  # the peer has gone already
            transport.abort()

    def close(self) -> None:
        """Tells every client to reconnect."""
        for websocket in list(self._websockets):
            websocket.close(Close.RESTART, "the server is restarting: reconnect")

    async def wait_closed(self) -> None:
        while self._websockets:
            await asyncio.sleep(0.05)


def _answer(request: Request, cut_off: bool) -> Response:
    handshake = ServerProtocol(select_subprotocol=_select_subprotocol)
    if _path(request.path) != PATH:
        return handshake.reject(HTTPStatus.NOT_FOUND, f"the websocket is at {PATH}\n")
    if cut_off:  # a proxy then tries its next node
        return handshake.reject(HTTPStatus.SERVICE_UNAVAILABLE, "this node cannot reach its storage: try again\n")
    if len(request.headers.get_all("Host")) != 1:
        return handshake.reject(HTTPStatus.BAD_REQUEST, "a request has one Host header\n")
    response = handshake.accept(request)
    if request.headers.get_all("Sec-WebSocket-Version") != [VERSION]:  # it is refused, and must be told what we speak
        response.headers["Sec-WebSocket-Version"] = VERSION
    return response


def _path(target: str) -> str | None:
    """A request may name a whole URL in place of a path."""
    try:
        return urlsplit(target).path
    except ValueError:
        return None


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    chosen = next((name for name in offered if name in CODECS), None)
    if offered and not chosen:
        raise NegotiationError(f"offer the subprotocol {' or '.join(CODECS)}, or none")
    return chosen
