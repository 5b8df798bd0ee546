"""One connection at one table."""

from collections.abc import Callable
from typing import Protocol

from continental_protocol.codecs import Codec
from continental_protocol.errors import Close
from continental_server.runtime.outbox import Outbox


class Recipient(Protocol):
    """What a table needs of a connection."""

    codec: Codec
    outbox: Outbox

    def close(self, code: Close, reason: str) -> None: ...

    @property
    def charge_time(self) -> Callable[[float], object]:
        """Takes the `perf_counter` time since which the event loop has worked for this client alone."""


class Viewer:
    """Sends a connection its steps. A watcher has no `seat`. Until `begin`, steps wait for the snapshot."""

    __slots__ = ("_held", "codec", "player", "recipient", "seat", "send")

    def __init__(self, recipient: Recipient, seat: int | None, player: str = "") -> None:
        self.recipient = recipient
        self.codec = recipient.codec
        self.seat = seat
        self.player = player
        self._held: list[bytes] = []
        self.send: Callable[[bytes], None] = self._held.append

    def begin(self, snapshot: bytes) -> None:
        self.send = self.recipient.outbox.send
        for frame in (snapshot, *self._held):
            self.send(frame)
        self._held.clear()
