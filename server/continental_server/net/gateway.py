"""The two protocol classes under uvicorn. Websockets go to picows and not through ASGI, which costs too much."""

import asyncio
import logging
from http import HTTPStatus
from typing import Any, ClassVar, cast

import picows.picows
from picows import WSAutoPingStrategy, WSUpgradeRequest, WSUpgradeResponse, WSUpgradeResponseWithListener
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from continental_protocol.codecs import CODECS, JSON, MAX_FRAME_BYTES
from continental_server.net.node import Node
from continental_server.net.websocket import Websocket

PATH = b"/v1/ws"
REQUEST_SECONDS = 10
REQUEST_BYTES = 64 * 1024

# An adapter, because picows would make a child of a plain logger for each connection.
_picows_logger = logging.LoggerAdapter(logging.getLogger("picows"))


class Http(HttpToolsProtocol):
    """uvicorn would wait for ever for a request that trickles in, and keep all of its headers."""

    _deadline: asyncio.TimerHandle | None = None
    _request_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def data_received(self, data: bytes) -> None:
        self._expect_request()
        self._request_bytes += len(data)
        if self._request_bytes > REQUEST_BYTES:
            self.transport.abort()
        else:
            super().data_received(data)

    def on_message_complete(self) -> None:
        self._stop_expecting()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # it refers back to this object, which is done

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def _expect_request(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._request_bytes = None, 0


class Upgrade(asyncio.Protocol):
    """uvicorn hands over the transport and then the request; both are passed on to picows."""

    node: ClassVar[Node]

    def __init__(self, server_state: ServerState, **_: object) -> None:
        self._connections = cast("set[object]", server_state.connections)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        protocol = cast("Any", picows.picows).WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=self._accept,
            logger=_picows_logger,
            disconnect_on_exception=True,
            websocket_handshake_timeout=REQUEST_SECONDS,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=MAX_FRAME_BYTES,
            extra_headers=None,
            read_buffer_init_size=len(data) + 2048,
        )
        self._transport.set_protocol(protocol)
        protocol.connection_made(self._transport)
        protocol.get_buffer(len(data))[: len(data)] = data
        protocol.buffer_updated(len(data))

    def _accept(self, request: WSUpgradeRequest) -> WSUpgradeResponseWithListener:
        headers = request.headers
        offered = [name.strip() for line in headers.getall("Sec-WebSocket-Protocol", []) for name in line.split(",")]
        codec = next((CODECS[name] for name in offered if name in CODECS), None)
        if request.path.partition(b"?")[0] != PATH:
            return _refusal(HTTPStatus.NOT_FOUND, f"the websocket is at {PATH.decode()}")
        if offered and not codec:
            return _refusal(HTTPStatus.BAD_REQUEST, f"offer the subprotocol {' or '.join(CODECS)}, or none")
        peer = self._transport.get_extra_info("peername")[0]
        allowance = self.node.allowances.of(peer, headers.getall("X-Forwarded-For", []))
        websocket = Websocket(self.node, codec or JSON, allowance, self._connections)
        response = WSUpgradeResponse.create_101_response({"Sec-WebSocket-Protocol": codec.subprotocol} if codec else {})
        return WSUpgradeResponseWithListener(response, websocket)


def _refusal(status: HTTPStatus, message: str) -> WSUpgradeResponseWithListener:
    return WSUpgradeResponseWithListener(WSUpgradeResponse.create_error_response(status, message.encode()), None)
