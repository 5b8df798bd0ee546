"""The way from a frame to a client's socket."""

import asyncio
import struct
from functools import lru_cache

from websockets.frames import Opcode

from continental_server.runtime import faults
from continental_server.runtime.tcp import SendWatch

# More than this is written at once, so that a congestion is noticed before the client's next command is taken.
MOST_HELD_BYTES = 16 * 1024
# A crowd of watchers is written to while its step is being told, so that the time is charged to whoever moved.
MOST_IN_BATCH = 128

_FIN = 0x80
_SHORT_HEADER, _MEDIUM_HEADER, _LONG_HEADER = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


class Outbox:
    """Sends one websocket's frames, in order, with one write for those of one turn of the loop.

    Sending never raises and never waits, so a table can go through its viewers whatever has become of them. A client
    that falls too far behind is dropped, and what is sent after `close` is lost.
    """

    __slots__ = ("_batch", "_held", "_opcode", "_open", "_transport", "_watch")

    def __init__(self, transport: asyncio.Transport, binary: bool, watch: SendWatch, batch: "WriteBatch") -> None:
        self._transport = transport
        self._opcode = (Opcode.BINARY if binary else Opcode.TEXT).value
        self._watch = watch
        self._batch = batch
        self._held = b""
        self._open = True

    def send(self, frame: bytes, control: Opcode | None = None) -> None:
        """Takes a frame that is encoded in the connection's codec, or the payload of a `control` frame."""
        held = self._held
        self._held = data = held + _header(control or self._opcode, len(frame)) + frame
        if len(data) > MOST_HELD_BYTES:
            self.flush()
        elif not held:
            if not 0 < len(waiting := self._batch.waiting) < MOST_IN_BATCH:
                self._batch.begin()
            waiting.append(self)

    def close(self) -> None:
        self.flush()
        self._open = False

    def flush(self) -> None:
        data, self._held = self._held, b""
        if not data or not self._open:
            return
        congestion = self._watch.congestion
        try:
            if congestion.active and not congestion.add(len(data)):
                self._open = False
                self._watch.drop()
            else:
                self._transport.write(data)
        except Exception as error:  # no close frame could be written either
            faults.report("connection", error)
            self._open = False
            self._transport.abort()


class WriteBatch:
    """Flushes a node's outboxes at the end of a turn of the loop. Writes cost less back to back than between moves."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.waiting: list[Outbox] = []

    def begin(self) -> None:
        """Before an outbox joins a batch that is empty, or full."""
        self._flush()
        self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        outboxes = self.waiting[:]
        self.waiting.clear()
        for outbox in outboxes:
            outbox.flush()


@lru_cache(maxsize=4096)
def _header(opcode: int, size: int) -> bytes:
    """Of a whole, unmasked frame, as RFC 6455 has a server send it.

    The core of `websockets` would refuse to write the replies that are still due once it has parsed a client's close.
    """
    if size < 126:
        return _SHORT_HEADER(_FIN | opcode, size)
    if size < 65536:
        return _MEDIUM_HEADER(_FIN | opcode, 126, size)
    return _LONG_HEADER(_FIN | opcode, 127, size)
