"""Loads tables into rooms, and closes each room when nothing needs it any more."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from continental_server.runtime import metering, metrics
from continental_server.store.redis import Unavailable
from continental_server.store.table_store import StoredTable
from continental_server.tables.follower import MustReload
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.room import Room
from continental_table.formats.log import UnknownFormat

# What loading any table costs, and what fetching one from the archive adds, counted in entries folded.
LOAD_WORK, ARCHIVE_WORK = 10, 100


@dataclass(slots=True)
class _Booking:
    """A room, loaded or on its way, and the number of commands that are using it."""

    loading: "asyncio.Task[Room]"
    visitors: int = 0

    @property
    def room(self) -> Room | None:
        loaded = self.loading.done() and not self.loading.cancelled() and not self.loading.exception()
        return self.loading.result() if loaded else None

    @property
    def spent(self) -> bool:
        """The loading failed or the room closed, so the next visitor needs a new one."""
        return self.loading.done() and (self.room is None or self.room.closed)


class Rooms:
    """A node's open rooms. A table has at most one, which all who visit it share."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._bookings: dict[str, _Booking] = {}

    def __iter__(self) -> Iterator[Room]:
        return iter([room for booking in self._bookings.values() if (room := booking.room)])

    @asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Room]:
        """The table's room, up to date and back from the archive. It stays open afterwards only if it is in use."""
        for last_try in (False, True):
            booking = self._bookings.get(table_id)
            if not booking or booking.spent:
                self._close_if_unused(table_id)
                booking = self._bookings[table_id] = _Booking(asyncio.create_task(self._load(table_id)))
            booking.visitors += 1
            try:
                try:
                    room = await booking.loading
                    await room.catch_up()
                except MustReload:  # it was evicted, or a failover changed it, just as it was loaded
                    if last_try:
                        raise
                    continue
                yield room
                return
            finally:
                booking.visitors -= 1
                self._close_if_unused(table_id)

    async def find(self, table_id: str) -> StoredTable:
        """Opens no room, which other nodes would take for a viewer."""
        metering.read(LOAD_WORK)
        stored = await self._resources.storage.tables.find(table_id)
        metering.read(len(stored.segment.rows) + ARCHIVE_WORK * bool(stored.fetched))
        return stored

    async def _load(self, table_id: str) -> Room:
        try:
            stored = await self.find(table_id)
            if stored.evicted:
                metering.read(len(rows := stored.evicted.rows()))
                await self._resources.storage.jobs.lease(table_id)
                await stored.log.restore(refold(table_id, stored.segment)[0], rows)
                if (stored := await self.find(table_id)).evicted:
                    raise MustReload
            room = Room(self._resources, stored, partial(self._close_if_unused, table_id))
        except UnknownFormat:
            raise Unavailable("the table has an entry of a later release") from None
        if room.table.status == "finished" and not stored.probe.packed:  # the node that saw it end has not got that far
            self._resources.settler.game_ended(room.table, stored.last_id, ended_here=True)
        await room.open()
        metrics.tables.inc()
        return room

    def _close_if_unused(self, table_id: str) -> None:
        booking = self._bookings.get(table_id)
        if not booking or not (booking.spent or (booking.room and not booking.visitors and not booking.room.in_use)):
            return
        del self._bookings[table_id]
        if room := booking.room:
            room.close()
            metrics.tables.dec()
