"""The tables that one connection is at: joining, watching and leaving."""

import time
from typing import NamedTuple

from continental_protocol.commands import Join, Watch
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Snapshot
from continental_server.net.node import Node
from continental_server.runtime.token_bucket import Bucket
from continental_server.store.players import Player
from continental_server.store.redis.link import Unavailable
from continental_server.tables.audience import Recipient, Viewer
from continental_server.tables.room import SHORT_HISTORY, Room
from continental_server.tables.rooms import Lease
from continental_table.entries import Joined, Left
from continental_table.hiding import snapshot_for
from continental_table.seats import free_seat, seat_of

# Leaving and coming back both lengthen the log and are told to all, and nothing else limits how often.
LEAVE_WORK = 100


class Place(NamedTuple):
    room: Room
    viewer: Viewer
    lease: Lease


class Attendance:
    __slots__ = ("_gone", "_history", "_node", "_recipient", "_work", "places")

    def __init__(self, node: Node, recipient: Recipient, work: Bucket, history: Bucket) -> None:
        self.places: dict[str, Place] = {}
        self._node = node
        self._recipient = recipient
        self._work = work
        self._history = history
        self._gone = False

    async def enter(self, command: Join | Watch, player: Player) -> None:
        """Answers with a snapshot, and from then on the connection gets every step."""
        limit = self._node.limits.tables_per_connection
        if command.table not in self.places and len(self.places) >= limit:
            self._forget_finished()
            if len(self.places) >= limit:
                raise Refused(Code.RATE_LIMITED, f"a connection is at no more than {limit:g} tables: `leave` one")
        async with self._node.rooms.visit(command.table, self._work) as (room, lease):
            table, snapshots = room.table, list[Snapshot]()
            seat = seat_of(table.seats, player.id) if isinstance(command, Join) else None
            self._check_space(room, command, seat)
            far_behind = command.after is not None and table.seq - command.after > SHORT_HISTORY
            bucket = self._history if far_behind else self._work
            bucket.require()

            def admit() -> None:
                number = seat_of(table.seats, player.id) if isinstance(command, Join) else None
                began = time.perf_counter()
                snapshots.append(snapshot_for(table, number))
                self._recipient.charge_time(began)
                self._sit(Place(room, Viewer(self._recipient, number), lease))

            if isinstance(command, Join) and table.status != "finished" and (seat is None or table.players[seat].away):
                self._node.players.keep(player)
                # Admitted at the join's own step, so that the start of the game follows the snapshot.
                await room.replica.commit(Joined(player.id, player.name, command.seat, command.entropy), then=admit)
            else:
                admit()
            await self._send_snapshot(room, command, snapshots[0], bucket)

    async def leave(self, table_id: str, player: Player) -> None:
        place = self.places.get(table_id)
        if place and place.room.table.status == "finished":
            self._stand(table_id)
            return
        async with self._node.rooms.visit(table_id, self._work) as (room, _):
            self._stand(table_id)
            if room.table.status != "finished" and seat_of(room.table.seats, player.id) is not None:
                self._work.charge(LEAVE_WORK + len(room.audience))
                await room.replica.commit(Left(player.id))

    def close(self) -> None:
        """A dropped connection changes nothing in the game."""
        self._gone = True
        for table_id in list(self.places):
            self._stand(table_id)

    def _check_space(self, room: Room, command: Join | Watch, seat: int | None) -> None:
        limits, audience = self._node.limits, room.audience
        if isinstance(command, Join) and seat is None:
            free_seat(room.table.seats, command.seat)
        elif command.table in self.places and self.places[command.table].viewer.seat == seat:
            return
        elif seat is None and len(audience.watchers) >= limits.watchers_per_table:
            raise Refused(Code.RATE_LIMITED, f"the table has {len(audience.watchers)} watchers, which is the most")
        elif seat is not None and sum(v.seat == seat for v in audience.seated) >= limits.connections_per_seat:
            raise Refused(Code.RATE_LIMITED, f"a seat has at most {limits.connections_per_seat:g} connections")

    async def _send_snapshot(self, room: Room, command: Join | Watch, snapshot: Snapshot, bucket: Bucket) -> None:
        snapshot.re = command.id
        try:
            frame = await room.encode_snapshot(snapshot, command.after, command.at, self._recipient.codec, bucket)
            if room.closed:
                raise Unavailable("the table must be loaded again")
        except BaseException:
            self._stand(command.table)
            raise
        if place := self.places.get(command.table):
            place.viewer.begin(frame)

    def _sit(self, place: Place) -> None:
        if self._gone:
            return
        self._node.rooms.hold(place.lease)
        self._stand(place.lease.table_id)
        self.places[place.lease.table_id] = place
        place.room.audience.add(place.viewer)
        if not place.room.closed:
            place.room.replica.wake()
            place.room.umpire.start()

    def _stand(self, table_id: str) -> None:
        if place := self.places.pop(table_id, None):
            place.room.audience.remove(place.viewer)
            if not place.room.audience:
                place.room.umpire.stop()
            self._node.rooms.release(place.lease)

    def _forget_finished(self) -> None:
        """A bot that plays game after game need not leave each table. They have no more steps to tell."""
        for table_id, place in list(self.places.items()):
            if place.room.table.status == "finished":
                self._stand(table_id)
