"""uvicorn, with bounds on each HTTP connection, and with websockets taken out of its hands.

This is the one module that uses more of uvicorn than its documented interface, and the reason why uvicorn's version
is pinned. The documented way, a websocket through ASGI, costs too much: see docs/contribute/architecture.md.
"""

import asyncio
import os
import socket
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from websockets.datastructures import Headers
from websockets.http11 import Request

from continental_server.net.gateway import Gateway
from continental_server.net.http import HEADERS, make_app
from continental_server.net.node import Node
from continental_server.net.routes.games import MAX_UPLOAD_BYTES, UPLOAD_PATH
from continental_server.runtime import faults, tcp
from continental_server.runtime.settings import Limits

BACKLOG = 4096
# Newcomers cost a third less in batches, which would hold up claims at any other time.
SURGE_LISTENERS = 63
REQUEST_SECONDS = 10
REQUEST_BYTES = 64 * 1024
# A request that begins so may bring a record as well.
UPLOAD_LINE = f"POST {UPLOAD_PATH}?".encode()
PIPELINED_REQUESTS = 100
STOP_SECONDS = 5


class HttpServer(uvicorn.Server):
    """Serves one node's HTTP paths and websockets, and when it stops, hands the node's tables over first."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._gateway = Gateway(node)
        self._connection = partial(HttpConnection, self._gateway, node.limits)
        config = uvicorn.Config(
            make_app(node),
            http=cast("type[asyncio.Protocol]", self._connection),
            ws="none",
            lifespan="off",
            backlog=BACKLOG,
            headers=HEADERS,
            server_header=False,
            proxy_headers=False,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        """uvloop accepts one connection from a socket in each turn of the loop, so a surge gets copies of it."""
        if not self._node.surge.on:
            while len(self.servers) > 1:
                self.servers.pop().close()
        elif len(self.servers) == 1:
            loop, (listener,) = asyncio.get_running_loop(), self.servers[0].sockets
            connection = partial(self._connection, config=self.config, server_state=self.server_state, app_state={})
            with suppress(OSError):  # too many open files
                for _ in range(SURGE_LISTENERS):
                    copy = socket.socket(fileno=os.dup(listener.fileno()))
                    self.servers.append(await loop.create_server(connection, sock=copy, backlog=BACKLOG))
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        await self._node.tables.drain()
        self._gateway.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                await super().shutdown(sockets)
                await self._gateway.wait_closed()


class HttpConnection(HttpToolsProtocol):
    """A client's connection until it asks for a websocket.

    uvicorn alone would wait for ever for a request that trickles in or a response that is not read, and would keep
    any amount of headers and of pipelined requests.
    """

    def __init__(self, gateway: Gateway, limits: Limits, **uvicorn_arguments: Any) -> None:
        super().__init__(**uvicorn_arguments)
        self._gateway = gateway
        self._limits = limits
        self._request_timer: asyncio.TimerHandle | None = None
        self._request_bytes, self._request_limit = 0, REQUEST_BYTES

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._send_watch = tcp.SendWatch(transport, self._limits)
        tcp.bound_kernel_buffers(transport)
        transport.set_write_buffer_limits(0)  # so that `pause_writing` hears of any byte that has to wait
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        self._send_watch.stop()
        self.pipeline.clear()  # each request in it refers back to this object
        super().connection_lost(exc)

    # Requests.

    def data_received(self, data: bytes) -> None:
        self._expect_request()
        if not self._request_bytes and data.startswith(UPLOAD_LINE):
            self._request_limit = REQUEST_BYTES + MAX_UPLOAD_BYTES
        self._request_bytes += len(data)
        if self._request_bytes > self._request_limit:
            self.transport.abort()
            return
        try:
            super().data_received(data)
        except Exception as error:
            faults.report("connection", error)
            self.transport.abort()
        if len(self.pipeline) > PIPELINED_REQUESTS:
            self.transport.abort()

    def on_message_complete(self) -> None:
        self._stop_expecting()
        super().on_message_complete()

    def _expect_request(self) -> None:
        self._request_timer = self._request_timer or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._request_timer:
            self._request_timer.cancel()
        self._request_timer, self._request_bytes, self._request_limit = None, 0, REQUEST_BYTES

    # Responses.

    def pause_writing(self) -> None:
        super().pause_writing()
        self._send_watch.start()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._send_watch.stop()

    # The upgrade.

    def _should_upgrade(self) -> bool:
        """uvicorn asks this of a request that wants some upgrade. Its own answer reads only the last of two lines."""
        return any(name == b"upgrade" and b"websocket" in value.lower() for name, value in self.headers)

    def handle_websocket_upgrade(self) -> None:
        if self._send_watch.congestion.active or (self.cycle and not self.cycle.response_complete):
            self.transport.abort()  # an earlier response would run on into the websocket
            return
        headers = Headers([(name.decode("latin-1"), value.decode("latin-1")) for name, value in self.headers])
        version = f"HTTP/{self.parser.get_http_version()}"
        self._gateway.upgrade(
            self.transport, Request(self.url.decode("latin-1"), headers, self.scope["method"], version)
        )
        if self.transport.get_protocol() is not self:
            self._stop_expecting()
            self.connections.discard(self)
            del self.parser  # it refers back to this object, which would keep the headers
