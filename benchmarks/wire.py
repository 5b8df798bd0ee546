"""A light websocket client, and an event loop in which any fault ends the run."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import uvloop
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from benchmarks.settings import Failure

PATIENCE_SECONDS = 30

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    """Garbage is collected only between runs, so that no pause of ours is taken for the server's."""

    async def guarded() -> T:
        loop = asyncio.get_running_loop()
        fault: asyncio.Future[T] = loop.create_future()

        def on_fault(_: object, context: dict[str, Any]) -> None:
            if not fault.done():
                fault.set_exception(context.get("exception") or Failure(context["message"]))

        loop.set_exception_handler(on_fault)
        try:
            await asyncio.wait([task := loop.create_task(work), fault], return_when=asyncio.FIRST_COMPLETED)
            failed = task.done() and task.exception()  # then its server has stopped, and that is no news
            return (fault if fault.done() and not failed else task).result()
        finally:
            fault.cancel()

    gc.collect()
    gc.disable()
    return uvloop.run(guarded())


def report_fault(fault: BaseException) -> None:
    asyncio.get_running_loop().call_exception_handler({"message": str(fault), "exception": fault})


class Socket(WSListener):
    """Gives each message to `on_data`. Being closed by the server goes to `on_lost`, and so is a fault as a rule."""

    def __init__(
        self, on_data: Callable[[bytes], None], binary: bool, on_lost: Callable[[Failure], None] = report_fault
    ) -> None:
        self._on_data = on_data
        self._on_lost = on_lost
        self._kind = WSMsgType.BINARY if binary else WSMsgType.TEXT
        self._transport: WSTransport | None = None
        self._closing = False

    async def connect(self, port: int, path: str, subprotocol: str | None = None, source: str | None = None) -> None:
        """`source` is the loopback address to come from."""
        await ws_connect(
            lambda: self,
            f"ws://127.0.0.1:{port}{path}",
            extra_headers={"Sec-WebSocket-Protocol": subprotocol} if subprotocol else None,
            websocket_handshake_timeout=PATIENCE_SECONDS,
            read_buffer_init_size=2048,
            local_addr=(source, 0) if source else None,
        )

    def send(self, data: bytes) -> None:
        if not self._transport:
            raise Failure("the server dropped a connection during its handshake")
        self._transport.send(self._kind, data)

    def close(self) -> None:
        self._closing = True
        if self._transport:
            self._transport.disconnect(graceful=False)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        if self._closing:  # the caller gave up waiting
            self.close()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        try:
            if frame.msg_type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._on_data(frame.get_payload_as_bytes())
            elif frame.msg_type == WSMsgType.CLOSE and not self._closing:
                self._on_lost(Failure(f"the server closed a connection with code {frame.get_close_code()}"))
                self.close()
        except Exception as fault:  # picows would only log it
            report_fault(fault)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if not self._closing:
            self._on_lost(Failure("the server dropped a connection"))
