"""What a table's viewers are told that is no part of the game: who is connected or awaited, chat, and rematches."""

from continental_protocol import frames
from continental_protocol.codecs import MSGPACK
from continental_server.store.table_log import TableLog
from continental_server.tables.audience import Audience
from continental_server.tables.outages import return_deadline
from continental_server.tables.seat_presence import SeatPresence
from continental_server.tables.viewer import Viewer
from continental_table.seats import seat_of
from continental_table.table import Table


class Notices:
    """Sends a room's unnumbered frames, on this node and through the table's channel on the others."""

    __slots__ = ("_audience", "_log", "_online", "_table", "_waiting", "seat_presence")

    def __init__(self, table: Table, audience: Audience, seat_presence: SeatPresence, log: TableLog) -> None:
        self.seat_presence = seat_presence
        self._table = table
        self._audience = audience
        self._log = log
        self._online: list[int] = []
        self._waiting = frames.Waiting(table.id, [])

    def tell_presence(self, newcomer: Viewer | None = None) -> None:
        """Tells everyone who is connected if that has changed, and a newcomer in any case."""
        table, here = self._table, self._audience.seats
        self.seat_presence.update(here)
        online = players_among(table, here | self.seat_presence.elsewhere)
        if online != self._online:
            self._online = online
            self._audience.announce(frames.Presence(table.id, online))
        elif newcomer:
            newcomer.send(newcomer.codec.encode(frames.Presence(table.id, online)))

    def tell_waiting(self, newcomer: Viewer | None = None) -> None:
        """At a contest. Until the deal, only the league knows whom it waits for, and publishes that."""
        table, waiting = self._table, self._waiting
        if table.game:
            waiting = frames.Waiting(table.id, table.awaited, bool(table.awaited), return_deadline(table))
        if waiting != self._waiting:
            self._waiting = waiting
            self._audience.announce(waiting)
        elif newcomer and (table.game or waiting.seats):
            newcomer.send(newcomer.codec.encode(waiting))

    async def is_connected(self, player_id: str) -> bool:
        """As Redis has it now. Of two nodes that ask after a change of their own, at least one sees both changes."""
        await self.seat_presence.synchronise()
        return self._table.held_seat(player_id) in self._online

    async def announce(self, frame: frames.Frame) -> None:
        """At most once to each viewer: a node that is without Redis just then misses it."""
        await self._log.publish(MSGPACK.encode(frame))
        self.deliver(frame)

    def hear(self, notice: bytes) -> None:
        """What another node has announced."""
        if frame := MSGPACK.decode_frame(notice):
            self.deliver(frame)

    def deliver(self, frame: frames.Frame) -> None:
        """To this node's viewers alone."""
        if isinstance(frame, frames.Waiting):
            if self._table.game or frame == self._waiting:
                return
            self._waiting = frame
        # A table's id is its invitation.
        self._audience.announce(frame, watchers_too=not isinstance(frame, frames.RematchOffered | frames.SeatWanted))


def players_among(table: Table, seats: frozenset[int]) -> list[int]:
    """Another node's note can be a step ahead of this node's table, or behind it."""
    return [number for number, seat in enumerate(table.seats) if number in seats and seat and seat.player]


def rematch_notice(old: Table, rematch: Table) -> frames.RematchOffered:
    return frames.RematchOffered(old.id, rematch.id, seat_of(old.seats, rematch.setup.creator) or 0)
