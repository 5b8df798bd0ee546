"""One client's websocket: frames in by fair turns, frames out through a bounded outbox."""

import asyncio
import time
from collections.abc import Callable

from websockets import frames
from websockets.frames import CloseCode, Frame, Opcode

from continental_protocol.codecs import Codec
from continental_protocol.errors import Close
from continental_server.net.budgets import AddressBudget
from continental_server.net.flow_control import CLOSED, GONE, HEARD, PINGED, FlowControl
from continental_server.net.framing import BINARY, TEXT, FrameReader, Violation
from continental_server.net.node import Node
from continental_server.net.session import Session
from continental_server.runtime import faults, metrics, tcp
from continental_server.runtime.outbox import Outbox, WriteBatch

# While more than this waits to be sent, the socket is congested and the client's commands are not read.
CONGESTED_BYTES = 64 * 1024
# The time that a peer has to read why it is closed, and to answer.
CLOSING_SECONDS = 1


class Websocket(asyncio.Protocol):
    """Carries one client's commands to its `Session`, and frames back to the client.

    It is made once the handshake is done, and does the I/O and timers for `FlowControl` and `FrameReader`, which
    decide. A fault in anything that it calls is reported, and closes this connection alone.
    """

    def __init__(
        self,
        node: Node,
        transport: asyncio.Transport,
        codec: Codec,
        budget: AddressBudget,
        registry: set["Websocket"],
        batch: WriteBatch,
    ) -> None:
        """It is in `registry` for as long as it has a socket."""
        self._node = node
        self._transport = transport
        self._budget = budget
        self._registry = registry
        self._loop = asyncio.get_running_loop()
        self._send_watch = tcp.SendWatch(transport, node.limits)
        self.codec = codec
        self.public_url: str | None = None
        self.outbox = Outbox(transport, codec.binary, self._send_watch, batch)
        self._reader = FrameReader()
        costly_seconds = node.limits.costly_command_ms / 1000
        self._flow = FlowControl(budget, self._send_watch.congestion, costly_seconds, time.perf_counter)
        self.charge_time = self._flow.charge_time
        self._liveness = HEARD
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}
        self._session: Session | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._registry.add(self)
        self._node.connections += 1
        self._budget.connections += 1
        metrics.connections.inc()
        self._guarded(self._open)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._send_watch.dropped:
            self._log_limit("it does not read what it is sent")
        self._stop()
        self._send_watch.stop()
        self._registry.discard(self)
        self._node.connections -= 1
        self._budget.connections -= 1
        metrics.connections.dec()

    def _open(self) -> None:
        limits = self._node.limits
        self._transport.set_write_buffer_limits(CONGESTED_BYTES)
        if self._node.connections > limits.connections:
            self._drop("too_many_connections", Close.OVERLOADED, "the server is full: try again later")
        elif self._budget.connections > limits.connections_per_address:
            reason = f"an address has at most {limits.connections_per_address:g} connections"
            self._drop("too_many_connections", Close.OVERLOADED, reason)
        else:
            self._session = Session(self._node, self, self._budget)
            self._after(limits.hello_seconds, self._check_hello)
            self._node.liveness_timers.add(self._on_timer)

    # In.

    def data_received(self, data: bytes) -> None:
        if self._flow.state is CLOSED:
            self._transport.write_eof()  # most likely this is the answer to our close
        else:
            self._reader.feed(data)
            self._guarded(self._take_turn)

    def eof_received(self) -> None:
        self._stop()
        self._after(CLOSING_SECONDS, self._transport.abort)

    def resume(self) -> None:
        """The command for which `Session.handle` returned False has been answered."""
        self._flow.end_command()
        if self._reader.pending:
            self._wait_for_turn()  # not now: a table may be going through its viewers

    def throttle(self) -> None:
        """The command came to nothing. Many such from one address are read more slowly."""
        self._flow.throttle()

    def _take_turn(self) -> None:
        reader, flow = self._reader, self._flow
        flow.begin_turn()
        try:
            while reader.pending and flow.admit():
                if frame := reader.take():
                    self._take(frame)
        except Violation as violation:
            if violation.code == CloseCode.MESSAGE_TOO_BIG:
                metrics.drops.labels("too_big").inc()
                self._log_limit(violation.reason)
            self.close(violation.code, violation.reason)
            self._transport.write_eof()
        if reader.pending:
            self._transport.pause_reading()
            self._wait_for_turn()
        else:
            self._transport.resume_reading()

    def _wait_for_turn(self) -> None:
        if (seconds := self._flow.wait_for_turn()) is not None:
            self._after(seconds, self._take_turn)

    def _take(self, frame: Frame) -> None:
        assert self._session
        self._liveness = HEARD
        if frame.opcode is TEXT or frame.opcode is BINARY:
            began, flow = time.perf_counter(), self._flow
            flow.begin_command()
            if self._session.handle(bytes(frame.data)):
                flow.end_command()
            flow.charge_time(began)
        elif frame.opcode is Opcode.CLOSE:
            self._send_close(bytes(frame.data))
            self._transport.close()
        else:
            self._flow.throttle()
            if frame.opcode is Opcode.PING:
                self.outbox.send(bytes(frame.data), Opcode.PONG)

    # Out.

    def pause_writing(self) -> None:
        self._send_watch.start()

    def resume_writing(self) -> None:
        self._send_watch.stop()
        self._liveness = HEARD
        if self._reader.pending:
            self._wait_for_turn()

    # Timers.

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        def run() -> None:
            self._timers.pop(action, None)
            self._guarded(action)

        if earlier := self._timers.get(action):
            earlier.cancel()
        self._timers[action] = self._loop.call_later(seconds, run)

    def _check_hello(self) -> None:
        if self._session and not self._session.player:
            self._drop("no_hello", Close.POLICY, f"say hello within {self._node.limits.hello_seconds:g} seconds")

    def _on_timer(self) -> None:
        self._guarded(self._check_liveness)

    def _check_liveness(self) -> None:
        if self._send_watch.congestion.active:  # its pong would not be read, and the send watch judges it
            return
        self._liveness = self._liveness.after_check()
        if self._liveness is PINGED:
            self.outbox.send(b"", Opcode.PING)
        elif self._liveness is GONE:
            metrics.drops.labels("silent").inc()
            self._stop()
            tcp.reset(self._transport)

    # The end.

    def close(self, code: Close | CloseCode, reason: str) -> None:
        """Tells the peer why, and takes no more of its commands. Only the first call counts."""
        fitting = reason.encode()[:123].decode(errors="ignore")  # a control frame has 125 bytes, with the code
        self._send_close(frames.Close(code, fitting).serialize())

    def _send_close(self, payload: bytes) -> None:
        if self._flow.state is not CLOSED:
            self.outbox.send(payload, Opcode.CLOSE)
            self._stop()
            self._after(CLOSING_SECONDS, self._transport.abort)
            self._transport.resume_reading()  # input left unread would turn the end into a reset

    def _drop(self, why: str, code: Close, reason: str) -> None:
        metrics.drops.labels(why).inc()
        self._log_limit(reason)
        self.close(code, reason)

    def _log_limit(self, limit: str) -> None:
        player = self._session.player if self._session else None
        self._node.budgets.log_limit(self._budget, player.id if player else None, f"{limit}; it was disconnected")

    def _stop(self) -> None:
        self._flow.close()
        self._reader.close()
        self.outbox.close()
        self._node.liveness_timers.remove(self._on_timer)
        while self._timers:
            self._timers.popitem()[1].cancel()
        if self._session:  # not now: a table may be going through its viewers
            self._loop.call_soon(self._guarded, self._session.close)
            self._session = None

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        faults.report("connection", error)
        self.close(Close.INTERNAL, "the server failed: reconnect")
