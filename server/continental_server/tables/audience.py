"""The connections at a table, and the copy of each step that each of them gets."""

import time
from typing import Protocol

from continental_protocol.codecs import Codec
from continental_protocol.commands import CommandId
from continental_protocol.errors import Close
from continental_protocol.events import PlayerLeft
from continental_table.hiding import hide, update_for
from continental_table.table import Step, Table


class Recipient(Protocol):
    codec: Codec

    def send(self, frame: bytes) -> None: ...

    def close(self, code: Close, reason: str) -> None: ...

    def charge_time(self, began: float) -> None:
        """Since that `perf_counter` time, the event loop has worked for this client alone."""


class Viewer:
    """One connection at one table. `re` is the id of its move in flight."""

    __slots__ = ("held", "re", "recipient", "seat")

    def __init__(self, recipient: Recipient, seat: int | None) -> None:
        self.recipient = recipient
        self.seat = seat
        self.re: CommandId | None = None
        self.held: list[bytes] | None = []  # the updates that must wait for the snapshot

    def send(self, frame: bytes) -> None:
        if self.held is None:
            self.recipient.send(frame)
        else:
            self.held.append(frame)

    def begin(self, snapshot: bytes) -> None:
        frames, self.held = [snapshot, *(self.held or ())], None
        for frame in frames:
            self.recipient.send(frame)


class Audience:
    def __init__(self) -> None:
        self.seated: list[Viewer] = []
        self.watchers: dict[Viewer, None] = {}

    def __len__(self) -> int:
        return len(self.seated) + len(self.watchers)

    def add(self, viewer: Viewer) -> None:
        if viewer.seat is None:
            self.watchers[viewer] = None
        else:
            self.seated.append(viewer)

    def remove(self, viewer: Viewer) -> None:
        if viewer.seat is None:
            del self.watchers[viewer]
        else:
            self.seated.remove(viewer)

    def tell(self, table: Table, step: Step, sender: object) -> None:
        """Players first. All who get nothing of their own share one encoding per codec."""
        began, public = time.perf_counter(), hide(step.events, None)
        shared: dict[Codec, bytes] = {}
        for viewer in (*self.seated, *self.watchers):
            codec, seat = viewer.recipient.codec, viewer.seat
            if seat is not None and (seat in step.prompted or viewer is sender or public is not step.events):
                update = update_for(table, step, seat)
                if viewer is sender:
                    update.re = viewer.re
                viewer.send(codec.encode(update))
            else:
                if codec not in shared:
                    shared[codec] = codec.encode(update_for(table, step, None))
                viewer.send(shared[codec])
        if type(sender) is Viewer:
            sender.recipient.charge_time(began)
        if type(event := step.events[0]) is PlayerLeft:
            self._unseat(event.seat)

    def close(self, code: Close, reason: str) -> None:
        for viewer in (*self.seated, *self.watchers):
            viewer.recipient.close(code, reason)

    def _unseat(self, seat: int) -> None:
        """The leaver's other connections must not see the cards of whoever sits there next."""
        for viewer in [viewer for viewer in self.seated if viewer.seat == seat]:
            self.remove(viewer)
            viewer.seat = None
            self.add(viewer)
