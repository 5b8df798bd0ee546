"""`continental serve` on other websocket layers, for `benchmarks.sockets` to compare.

Each runs the same sessions and flow control as the server does. None is fit for more than a well-behaved load.
Usage: python -m benchmarks.socket_layers LAYER serve [OPTIONS]
"""

import asyncio
import logging
import sys
from collections import deque
from functools import partial
from typing import Any
from unittest.mock import patch

import picows
import uvicorn
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket as AsgiWebSocket
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from continental_cli.main import main
from continental_protocol.codecs import MAX_FRAME_BYTES, MSGPACK
from continental_server.net import gateway, http_server
from continental_server.net.framing import FrameReader
from continental_server.net.http import make_app
from continental_server.net.node import Node
from continental_server.net.websocket import Websocket
from continental_server.runtime.outbox import Outbox, WriteBatch

CODEC = MSGPACK


class CoreOutbox(Outbox):
    """Has the core of `websockets` frame what is sent, too."""

    _core = ServerProtocol(state=State.OPEN)

    def send(self, frame: bytes, control: Opcode | None = None) -> None:
        self._core.send_frame(Frame(control or Opcode.BINARY, frame))
        held, self._held = self._held, self._held + self._core.data_to_send()[0]
        if not held:
            self._batch.add(self)


class NoBatch(WriteBatch):
    """Has each frame written at once."""

    def add(self, outbox: Outbox) -> None:
        outbox.flush()


class ParsedFrames(FrameReader):
    """A queue in the reader's place, for layers that do their own parsing."""

    def __init__(self) -> None:
        self.pending = False
        self._frames: deque[Frame] = deque()

    def put(self, frame: Frame) -> None:
        self._frames.append(frame)
        self.pending = True

    def take(self) -> Frame:
        self.pending = len(self._frames) > 1
        return self._frames.popleft()

    def close(self) -> None:
        self.pending = False


class OnOtherLayer(Websocket):
    """Is given whole frames by a layer that has parsed them, and sends through that layer's outbox."""

    def __init__(self, node: Node, transport: Any, outbox: Outbox) -> None:
        super().__init__(node, transport, CODEC, node.budgets.of("127.0.0.1", []), set(), WriteBatch())
        self.outbox = outbox
        self._reader = self._frames = ParsedFrames()
        self.connection_made(transport)

    def receive(self, opcode: Opcode, data: bytes) -> None:
        self._frames.put(Frame(opcode, data))
        self._guarded(self._take_turn)


class PicowsOutbox(Outbox):
    """Has picows frame and write what is sent, in the same batches as the server's own writes."""

    def __init__(self, transport: picows.WSTransport, batch: WriteBatch) -> None:
        self._send = partial(transport.send, picows.WSMsgType.BINARY)
        self._batch = batch
        self._payloads: list[bytes] = []

    def send(self, frame: bytes, control: Opcode | None = None) -> None:
        self._payloads.append(frame)
        self._batch.add(self)

    def flush(self) -> None:
        for payload in self._payloads:
            self._send(payload)
        self._payloads.clear()


class PicowsListener(picows.WSListener):
    """Passes picows's callbacks on to a websocket of ours."""

    def __init__(self, node: Node, batch: WriteBatch) -> None:
        self._node = node
        self._batch = batch

    def on_ws_connected(self, transport: picows.WSTransport) -> None:
        outbox = PicowsOutbox(transport, self._batch)
        self._websocket = OnOtherLayer(self._node, transport.underlying_transport, outbox)

    def on_ws_frame(self, transport: picows.WSTransport, frame: picows.WSFrame) -> None:
        self._websocket.receive(_OPCODES[frame.msg_type], frame.get_payload_as_bytes())

    def on_ws_disconnected(self, transport: picows.WSTransport) -> None:
        self._websocket.connection_lost(None)


_OPCODES: dict[object, Opcode] = {picows.WSMsgType(opcode.value): opcode for opcode in Opcode}


class PicowsGateway(gateway.Gateway):
    """Hands the connection to picows, by its private interface: the public one cannot share a port with HTTP."""

    def upgrade(self, transport: asyncio.Transport, request: Request) -> None:
        response = picows.WSUpgradeResponse.create_101_response({"Sec-WebSocket-Protocol": CODEC.subprotocol})
        listener = PicowsListener(self._node, self._batch)
        head = request.serialize()
        protocol = sys.modules["picows.picows"].WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=lambda _: picows.WSUpgradeResponseWithListener(response, listener),
            logger=logging.getLogger("picows"),
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=picows.WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=MAX_FRAME_BYTES,
            extra_headers=None,
            read_buffer_init_size=len(head) + 2048,
        )
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
        protocol.get_buffer(len(head))[: len(head)] = head
        protocol.buffer_updated(len(head))


class AsgiOutbox(Outbox):
    """Queues what is sent, for a task to write."""

    def __init__(self) -> None:
        self.queue: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, frame: bytes, control: Opcode | None = None) -> None:
        self.queue.put_nowait(frame)

    def flush(self) -> None:
        pass


class NoTransport:
    """ASGI hides the socket, so flow control has nothing to act on."""

    def _ignore(self, *_: object) -> None:
        pass

    set_write_buffer_limits = pause_reading = resume_reading = abort = _ignore


class AsgiServer(uvicorn.Server):
    """uvicorn and Starlette as their manuals have it: one task reads a websocket, and another writes to it."""

    def __init__(self, node: Node) -> None:
        async def serve(socket: AsgiWebSocket) -> None:
            async def write() -> None:
                while True:
                    await socket.send_bytes(await outbox.queue.get())

            await socket.accept(CODEC.subprotocol)
            outbox = AsgiOutbox()
            websocket = OnOtherLayer(node, NoTransport(), outbox)
            writer = asyncio.create_task(write())
            async for data in socket.iter_bytes():
                websocket.receive(Opcode.BINARY, data)
            writer.cancel()
            websocket.connection_lost(None)

        app = make_app(node)
        app.router.routes.insert(0, WebSocketRoute(gateway.PATH, serve))
        config = uvicorn.Config(
            app, ws="websockets-sansio", ws_per_message_deflate=False, ws_ping_interval=None, log_config=None
        )
        super().__init__(config)


# Each layer's name, and what it replaces with what.
LAYERS: dict[str, tuple[str, object]] = {
    "as served": (f"{gateway.__name__}.Websocket", Websocket),
    "picows": (f"{http_server.__name__}.Gateway", PicowsGateway),
    "websockets core both ways": (f"{Websocket.__module__}.Outbox", CoreOutbox),
    "a write for each frame": (f"{gateway.__name__}.WriteBatch", NoBatch),
    "ASGI": ("continental_server.app.serve.HttpServer", AsgiServer),
}

if __name__ == "__main__":
    with patch(*LAYERS[sys.argv.pop(1)]):
        main()
