"""One client's websocket: frames in by fair turns, frames out through a bounded outbox."""

import asyncio
import socket
import time
from collections import deque
from contextlib import suppress

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport

from continental_protocol.codecs import MAX_FRAME_BYTES, Codec
from continental_protocol.errors import Close
from continental_server.net.allowances import Allowance
from continental_server.net.node import Node
from continental_server.net.session import Session
from continental_server.runtime import metrics

# A connection with a backlog handles this many frames, and then lets the others have the loop.
TURN_FRAMES = 16
# For each frame that is refused or of no use, its address waits this long before it is read again.
THROTTLE_SECONDS = 0.0002
# After a costly command it waits this many times as long as the command took, up to a most.
COSTLY_FACTOR, COSTLY_MOST_SECONDS = 4, 0.25
# While more than this waits to be sent, the client's commands are not read.
BUSY_OUTBOX_BYTES = 64 * 1024
KERNEL_BUFFER_BYTES = 64 * 1024
CLOSING_SECONDS = 1

_DATA = (WSMsgType.TEXT, WSMsgType.BINARY)


class Websocket(WSListener):
    def __init__(self, node: Node, codec: Codec, allowance: Allowance, registry: set[object]) -> None:
        """`registry` holds the connections that uvicorn shuts down."""
        self.codec = codec
        self._node = node
        self._allowance = allowance
        self._registry = registry
        self._loop = asyncio.get_running_loop()
        self._kind = WSMsgType.BINARY if codec.binary else WSMsgType.TEXT
        self._session: Session | None = None
        self._inbox: deque[tuple[WSMsgType, bool, bytes]] | None = None  # reading is paused while there is one
        self._fragments: bytearray | None = None
        self._busy = False  # with a command, or waiting for a turn
        self._throttled = False
        self._backlog: int | None = None  # bytes added since the outbox became busy
        self._send_timer: asyncio.TimerHandle | None = None
        self._silent_checks = 0

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport, self._stream = transport, transport.underlying_transport
        self._stream.set_write_buffer_limits(BUSY_OUTBOX_BYTES)
        with suppress(OSError):  # bounds what one read can bring, and what the kernel holds for a dead peer
            for option in (socket.SO_RCVBUF, socket.SO_SNDBUF):
                self._stream.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, option, KERNEL_BUFFER_BYTES)
        node, limits = self._node, self._node.limits
        self._registry.add(self)
        node.connections += 1
        self._allowance.connections += 1
        metrics.connections.inc()
        self._session = Session(node, self, self._allowance)
        self._timer = self._loop.call_later(min(limits.hello_seconds, limits.silence_seconds), self._check)
        self._hello_by = self._loop.time() + limits.hello_seconds
        if node.connections > limits.connections:
            self._drop("too_many_connections", Close.OVERLOADED, "the server is full: try again later")
        elif self._allowance.connections > limits.connections_per_address:
            reason = f"an address has at most {limits.connections_per_address:g} connections"
            self._drop("too_many_connections", Close.OVERLOADED, reason)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._timer.cancel()
        if self._send_timer:
            self._send_timer.cancel()
        self._end_session()
        self._node.connections -= 1
        self._allowance.connections -= 1
        metrics.connections.dec()
        self._registry.discard(self)

    # In.

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._silent_checks = 0
        if not self._session:
            if frame.msg_type == WSMsgType.CLOSE:
                transport.disconnect()
        elif self._inbox is not None:
            self._inbox.append((frame.msg_type, frame.fin, frame.get_payload_as_bytes()))
        elif self._busy or self._backlog is not None:
            self._inbox = deque([(frame.msg_type, frame.fin, frame.get_payload_as_bytes())])
            self._stream.pause_reading()
        else:
            self._take(frame.msg_type, frame.fin, frame.get_payload_as_bytes())
            if not self._busy and (self._throttled or not frame.last_in_buffer):
                self._wait_for_turn()

    def resume(self) -> None:
        self._busy = False
        if self._inbox is not None or self._throttled:
            self._wait_for_turn()

    def charge_time(self, began: float) -> None:
        """A stacked hand or a crowd of watchers can make one move cost as much as hundreds."""
        if (seconds := time.perf_counter() - began) * 1000 > self._node.limits.costly_command_ms:
            metrics.costly_commands.inc()
            self.throttle(min(COSTLY_FACTOR * seconds, COSTLY_MOST_SECONDS))

    def throttle(self, seconds: float = THROTTLE_SECONDS) -> None:
        allowance = self._allowance
        allowance.throttled_until = max(allowance.throttled_until, self._loop.time()) + seconds
        self._throttled = True

    def _wait_for_turn(self) -> None:
        delay = self._allowance.throttled_until - self._loop.time() if self._throttled else 0
        self._busy, self._throttled = True, False
        self._loop.call_later(max(0, delay), self._take_turn)

    def _take_turn(self) -> None:
        self._busy = False
        for _ in range(TURN_FRAMES):
            if not self._inbox or self._backlog is not None:
                break
            self._take(*self._inbox.popleft())
            if self._busy:
                return
            if self._throttled and self._allowance.throttled_until > self._loop.time() + TURN_FRAMES * THROTTLE_SECONDS:
                break
        if self._inbox is None or self._backlog is not None:
            return
        if self._inbox or self._throttled:
            self._wait_for_turn()
        else:
            self._inbox = None
            self._stream.resume_reading()

    def _take(self, kind: WSMsgType, last: bool, payload: bytes) -> None:
        assert self._session
        if last and kind in _DATA and self._fragments is None:
            began = time.perf_counter()
            self._busy = not self._session.handle(payload)
            self.charge_time(began)
            return
        self.throttle()
        if kind == WSMsgType.PING:
            self._transport.send_pong(payload)
        elif kind == WSMsgType.CLOSE:
            self._close(WSCloseCode.OK, "")
            self._transport.disconnect()
        elif kind != WSMsgType.PONG:
            self._take_fragment(kind, last, payload)

    def _take_fragment(self, kind: WSMsgType, last: bool, payload: bytes) -> None:
        if (kind in _DATA) != (self._fragments is None):
            self._close(WSCloseCode.PROTOCOL_ERROR, "a fragment is out of place")
            return
        self._fragments = (self._fragments or bytearray()) + payload
        if len(self._fragments) > MAX_FRAME_BYTES:
            self._drop("too_big", Close.TOO_BIG, f"a frame has at most {MAX_FRAME_BYTES} bytes")
        elif last:
            whole, self._fragments = bytes(self._fragments), None
            self._take(self._kind, True, whole)

    # Out.

    def send(self, frame: bytes) -> None:
        if self._backlog is not None:
            self._backlog += len(frame)
            if self._backlog > self._node.limits.outbox_bytes:
                self._abort("not_reading")
                return
        self._transport.send(self._kind, frame)

    def pause_writing(self) -> None:
        self._backlog = 0
        self._check_sending(None)

    def _check_sending(self, unsent_before: int | None) -> None:
        """A slow reader may take its time, as long as it takes something."""
        unsent = self._stream.get_write_buffer_size() - (self._backlog or 0)
        if unsent_before is not None and unsent >= unsent_before:
            self._abort("not_reading")
        else:
            self._send_timer = self._loop.call_later(self._node.limits.send_seconds, self._check_sending, unsent)

    def resume_writing(self) -> None:
        self._backlog = None
        if self._send_timer:
            self._send_timer.cancel()
        if not self._busy:
            self.resume()

    # The end.

    def close(self, code: Close, reason: str) -> None:
        self._close(WSCloseCode(code), reason)

    def shutdown(self) -> None:
        """Called by uvicorn."""
        self.close(Close.RESTART, "the server is restarting: reconnect")

    def _check(self) -> None:
        """A peer that has gone never answers the ping."""
        limits = self._node.limits
        if self._session and not self._session.player and self._loop.time() + 0.1 > self._hello_by:
            self._drop("no_hello", Close.POLICY, f"say hello within {limits.hello_seconds:g} seconds")
            return
        self._silent_checks += 1
        if self._silent_checks > 2:
            self._abort("silent")
            return
        if self._silent_checks == 2:
            self._transport.send_ping()
        self._timer = self._loop.call_later(limits.silence_seconds, self._check)

    def _drop(self, why: str, code: Close, reason: str) -> None:
        metrics.drops.labels(why).inc()
        self.close(code, reason)

    def _abort(self, why: str) -> None:
        if not self._stream.is_closing():
            metrics.drops.labels(why).inc()
            self._transport.disconnect(graceful=False)

    def _close(self, code: WSCloseCode, reason: str) -> None:
        """Gives the peer a moment to read the reason and answer."""
        if self._session:
            self._transport.send_close(code, reason.encode())
            self._timer.cancel()
            self._timer = self._loop.call_later(CLOSING_SECONDS, self._stream.abort)
            self._end_session()

    def _end_session(self) -> None:
        session, self._session, self._inbox = self._session, None, None
        if session:
            self._loop.call_soon(session.close)  # not now: a table may be going through its viewers
