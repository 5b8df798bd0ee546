"""The connections at a table, and the copy of each step that each of them gets."""

import time
from collections.abc import Iterable

from continental_protocol.codecs import Codec
from continental_protocol.errors import Close
from continental_protocol.frames import Frame
from continental_server.tables.submission import Submission
from continental_server.tables.viewer import Viewer
from continental_table.hiding import public_update, reveals_rivals, snapshot_for, update_for
from continental_table.table import Step, Table


class Audience:
    """A table's viewers on this node."""

    __slots__ = ("_seated", "_watchers")

    def __init__(self) -> None:
        self._seated: list[Viewer] = []
        self._watchers: dict[Viewer, None] = {}

    def __len__(self) -> int:
        return len(self._seated) + len(self._watchers)

    @property
    def seats(self) -> frozenset[int]:
        """Those that have a connection here."""
        return frozenset(viewer.seat for viewer in self._seated if viewer.seat is not None)

    def count(self, seat: int | None) -> int:
        """The connections at a seat, or with none, the watchers."""
        return len(self._watchers) if seat is None else sum(viewer.seat == seat for viewer in self._seated)

    def is_watching(self, player: str) -> bool:
        return any(viewer.player == player for viewer in self._watchers)

    def add(self, viewer: Viewer) -> None:
        if viewer.seat is None:
            self._watchers[viewer] = None
        else:
            self._seated.append(viewer)

    def remove(self, viewer: Viewer) -> None:
        if viewer.seat is None:
            del self._watchers[viewer]
        else:
            self._seated.remove(viewer)

    def tell(self, table: Table, step: Step, cause: Submission | None) -> None:
        """Players first. Those who get nothing of their own share an encoding."""
        began, sender = time.perf_counter(), cause.sender if cause else None
        public, privy = public_update(table, step)
        codec, shared = None, b""
        for viewer in self._seated:
            if (seat := viewer.seat) in step.prompted or seat in privy or viewer is sender:
                update = update_for(table, step, seat, None if seat in privy else public.events)
                if viewer is sender and cause:
                    update.re = cause.re
                viewer.send(viewer.codec.encode(update))
            else:
                if viewer.codec is not codec:
                    codec, shared = viewer.codec, viewer.codec.encode(public)
                viewer.send(shared)
        if self._watchers:
            _send(public, self._watchers)
            if reveals_rivals(table.setup.contest, step):
                _send(snapshot_for(table, None), self._watchers)
        if sender:
            sender.recipient.charge_time(began)

    def tell_afresh(self, table: Table) -> None:
        """A snapshot for each viewer."""
        for viewer in self._seated:
            viewer.send(viewer.codec.encode(snapshot_for(table, viewer.seat)))
        _send(snapshot_for(table, None), self._watchers)

    def announce(self, frame: Frame, watchers_too: bool = True) -> None:
        _send(frame, (*self._seated, *self._watchers) if watchers_too else self._seated)

    def reseat(self, table: Table) -> None:
        """One whose player has lost the seat becomes a watcher, and must not see the cards of whoever comes next."""
        for viewer in self._seated[:]:
            viewer.seat = table.held_seat(viewer.player)
            if viewer.seat is None:
                self._seated.remove(viewer)
                self.add(viewer)

    def close(self, code: Close, reason: str) -> None:
        for viewer in (*self._seated, *self._watchers):
            viewer.recipient.close(code, reason)


def _send(frame: Frame, viewers: Iterable[Viewer]) -> None:
    encoded: dict[Codec, bytes] = {}
    for viewer in viewers:
        if (codec := viewer.codec) not in encoded:
            encoded[codec] = codec.encode(frame)
        viewer.send(encoded[codec])
