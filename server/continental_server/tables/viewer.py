"""One connection at one table."""

from typing import Protocol

from continental_protocol.codecs import Codec
from continental_protocol.errors import Close
from continental_server.runtime.outbox import Outbox


class Recipient(Protocol):
    """What a table needs of a connection."""

    codec: Codec
    outbox: Outbox

    def close(self, code: Close, reason: str) -> None: ...

    def charge_time(self, began: float) -> None:
        """Since that `perf_counter` time, the event loop has worked for this client alone."""


class Viewer:
    """Sends a connection its steps. A watcher has no `seat`. Until `begin`, steps wait for the snapshot."""

    __slots__ = ("_held", "player", "recipient", "seat")

    def __init__(self, recipient: Recipient, seat: int | None, player: str = "") -> None:
        self.recipient = recipient
        self.seat = seat
        self.player = player
        self._held: list[bytes] | None = []

    def send(self, frame: bytes) -> None:
        if self._held is None:
            self.recipient.outbox.send(frame)
        else:
            self._held.append(frame)

    def begin(self, snapshot: bytes) -> None:
        frames, self._held = [snapshot, *(self._held or ())], None
        for frame in frames:
            self.recipient.outbox.send(frame)
