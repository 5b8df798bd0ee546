"""The tables that one connection is at: joining, watching and leaving."""

import time
from typing import NamedTuple

from continental_protocol.commands import Join, Watch
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Snapshot
from continental_server.league.lines import Line
from continental_server.net.allowances import CONNECTION_SHARE, Allowance
from continental_server.net.node import Node
from continental_server.runtime.token_bucket import Bucket
from continental_server.store.players import Player
from continental_server.tables.follower import CHECKPOINT_STEPS, MustReload
from continental_server.tables.room import Room
from continental_server.tables.rooms import LOAD_WORK
from continental_server.tables.sizes import ENTRY_BYTES
from continental_server.tables.viewer import Recipient, Viewer
from continental_table.hiding import snapshot_for
from continental_table.seats import seat_of

# Leaving and coming back both lengthen the log and are told to all, and nothing else limits how often.
LEAVE_WORK = 100
# A newcomer's entry holds a name and a contribution to the shuffle.
JOIN_BYTES = 8 * ENTRY_BYTES


class Place(NamedTuple):
    """Where a connection is at one table."""

    room: Room
    viewer: Viewer


class Attendance:
    """A connection's player, what it may still ask for, and its `places` by table."""

    __slots__ = ("_gone", "_history", "_line", "_node", "_recipient", "address", "places", "player", "share", "work")

    def __init__(self, node: Node, recipient: Recipient, player: Player, address: Allowance) -> None:
        self.player = player
        self.places: dict[str, Place] = {}
        self.address = address
        self.share = address.of_player(player.id)
        self.share.connections += 1
        self.work = address.work.share(CONNECTION_SHARE, CONNECTION_SHARE)
        self._history = address.history.share(CONNECTION_SHARE, CONNECTION_SHARE)
        self._line: Line | None = None
        self._node = node
        self._recipient = recipient
        self._gone = False

    @property
    def line(self) -> Line:
        """The connection as the league knows it."""
        self._line = self._line or Line(self.player.id, self._recipient, closed=self._gone)
        return self._line

    async def enter(self, command: Join | Watch) -> None:
        """Answers with a snapshot, and from then on the connection gets every step."""
        self._check_table_count(command.table)
        work = await self._work_for(command)
        async with self._node.tables.visit(command.table, work) as room:
            table, player, snapshots = room.table, self.player, list[Snapshot]()
            seat = seat_of(table.seats, player.id) if isinstance(command, Join) else None
            newcomer = isinstance(command, Join) and seat is None
            if not newcomer:
                self._check_space(room, seat)
            if not room.in_use or newcomer:  # either adds an entry
                self.charge_for_entry(room, JOIN_BYTES if newcomer else ENTRY_BYTES)
            if command.after is not None and table.seq - command.after > CHECKPOINT_STEPS:
                work = self._history_for(seat)

            def admit() -> None:
                number = seat_of(table.seats, player.id) if isinstance(command, Join) else None
                began = time.perf_counter()
                snapshots.append(snapshot_for(table, number))
                self._recipient.charge_time(began)
                self._sit(Place(room, Viewer(self._recipient, number)))

            if isinstance(command, Join) and (
                seat is None or (table.players[seat].away and table.status != "finished")
            ):
                # Admitted at the join's own step, so that the start of the game follows the snapshot.
                await self._node.tables.seat(room, player, command.seat, command.entropy, then=admit)
            else:
                admit()
            await self._send_snapshot(room, command, snapshots[0], work)

    async def leave(self, table_id: str) -> None:
        place = self.places.get(table_id)
        if place and place.room.table.status == "finished":
            self._stand(table_id)
            return
        async with self._node.tables.visit(table_id, self.work) as room:
            seated = room.table.status != "finished" and seat_of(room.table.seats, self.player.id) is not None
            if seated:
                self.charge_for_entry(room, 2 * ENTRY_BYTES)  # coming back is then free
            self._stand(table_id)
            if seated:
                self.work.charge(LEAVE_WORK + room.viewers(None))
                await self._node.tables.unseat(room, self.player.id)

    def charge_for_entry(self, room: Room, size: int = ENTRY_BYTES) -> None:
        """A game of the usual length was paid for when its table was made."""
        if room.overlong and room.table.status != "finished":
            self.share.long_games.take(size)

    def close(self) -> None:
        """A dropped connection changes nothing in the game."""
        self._gone = True
        self.share.connections -= 1
        if self._line:
            self._line.close()
        for table_id in list(self.places):
            self._stand(table_id)

    async def _work_for(self, command: Join | Watch) -> Bucket:
        """A player who returns to their own seat never waits on what the neighbours have spent."""
        try:
            self.address.commands.take()
            self.work.require()
        except Refused:
            if isinstance(command, Watch) or not await self._node.storage.lists.has_seat(self.player.id, command.table):
                raise
            self.share.reserve.take(LOAD_WORK)
            return self.share.reserve
        return self.work

    def _history_for(self, seat: int | None) -> Bucket:
        try:
            self._history.require()
        except Refused:
            if seat is None:
                raise
            self.share.reserve.require()
            return self.share.reserve
        return self._history

    def _check_table_count(self, table_id: str) -> None:
        limit = self._node.limits.tables_per_connection
        if table_id not in self.places and len(self.places) >= limit:
            # A bot that plays game after game need not leave each table. They have no more steps to tell.
            for finished in [id for id, place in self.places.items() if place.room.table.status == "finished"]:
                self._stand(finished)
            if len(self.places) >= limit:
                raise Refused(Code.RATE_LIMITED, f"a connection is at no more than {limit:g} tables: `leave` one")

    def _check_space(self, room: Room, seat: int | None) -> None:
        limits, place = self._node.limits, self.places.get(room.table.id)
        if place and place.viewer.seat == seat:
            return
        if seat is None and room.viewers(None) >= limits.watchers_per_table:
            raise Refused(Code.RATE_LIMITED, f"the table has {room.viewers(None)} watchers, which is the most")
        if seat is not None and room.viewers(seat) >= limits.connections_per_seat:
            raise Refused(Code.RATE_LIMITED, f"a seat has at most {limits.connections_per_seat:g} connections")

    async def _send_snapshot(self, room: Room, command: Join | Watch, snapshot: Snapshot, bucket: Bucket) -> None:
        snapshot.re = command.id
        try:
            frame = await room.encode_snapshot(snapshot, command.after, command.at, self._recipient.codec, bucket)
            if room.closed:
                raise MustReload
        except BaseException:
            self._stand(command.table)
            raise
        if place := self.places.get(command.table):
            place.viewer.begin(frame)

    def _sit(self, place: Place) -> None:
        if not self._gone:
            table_id = place.room.table.id
            place.room.attach(place.viewer)  # first, so that the table never seems to be left
            self._stand(table_id)
            self.places[table_id] = place

    def _stand(self, table_id: str) -> None:
        if place := self.places.pop(table_id, None):
            place.room.detach(place.viewer)
