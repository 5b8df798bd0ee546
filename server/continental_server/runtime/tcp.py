"""What HTTP and websockets both ask of a TCP connection."""

import asyncio
import socket
import struct
from contextlib import suppress

from continental_server.runtime import metrics
from continental_server.runtime.congestion import Congestion
from continental_server.runtime.settings import Limits

KERNEL_BUFFER_BYTES = 64 * 1024

_NO_LINGER = struct.pack("ii", 1, 0)


def bound_kernel_buffers(transport: asyncio.Transport) -> None:
    """Bounds what one read can bring, and what the kernel holds for a peer that does not read."""
    with suppress(OSError):  # the peer has gone already
        for option in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, option, KERNEL_BUFFER_BYTES)


def reset(transport: asyncio.Transport) -> None:
    """Ends the connection now. After a plain abort the kernel would go on offering what is unsent, for minutes."""
    with suppress(OSError):
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
    transport.abort()


class SendWatch:
    """Drops a peer that reads nothing for `send_seconds` while its socket is congested.

    The socket's protocol calls `start` from `pause_writing`, and `stop` from `resume_writing` and `connection_lost`.
    """

    __slots__ = ("_send_seconds", "_timer", "_transport", "congestion", "dropped")

    def __init__(self, transport: asyncio.Transport, limits: Limits) -> None:
        self.congestion = Congestion(limits.outbox_bytes)
        self.dropped = False
        self._transport = transport
        self._send_seconds = limits.send_seconds
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self.congestion.begin(self._transport.get_write_buffer_size())
        self._check_later()

    def stop(self) -> None:
        self.congestion.end()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def drop(self) -> None:
        self.dropped = True
        metrics.drops.labels("not_reading").inc()
        reset(self._transport)

    def _check_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._send_seconds, self._check)

    def _check(self) -> None:
        if self.congestion.is_read(self._transport.get_write_buffer_size()):
            self._check_later()
        else:
            self.drop()
