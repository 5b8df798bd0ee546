"""Makes tables, and loads them into rooms while they are needed."""

import asyncio
import base64
import re
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from continental_protocol.errors import Code, Refused
from continental_server.runtime import metrics
from continental_server.runtime.token_bucket import Bucket
from continental_server.store.lobby import row_of
from continental_server.store.table_log import LogSegment, TableLog
from continental_server.tables.history import record_file, refold
from continental_server.tables.room import Room, Services
from continental_table.entries import AnyEntry, Created
from continental_table.table import Table

# What loading any table costs, counted in entries folded.
LOAD_WORK = 10

_TABLE_ID = re.compile(r"[a-z2-7]{24}")


def new_table_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


@dataclass(slots=True)
class Lease:
    """A room, loaded or on its way, and the number of viewers and commands that need it."""

    table_id: str
    loading: "asyncio.Task[Room]"
    holders: int = 0

    @property
    def room(self) -> Room | None:
        loaded = self.loading.done() and not self.loading.cancelled() and not self.loading.exception()
        return self.loading.result() if loaded else None

    @property
    def spent(self) -> bool:
        """The loading failed or the room broke, so the next visitor needs a new lease."""
        return self.loading.done() and (self.room is None or self.room.closed)


class Rooms:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._leases: dict[str, Lease] = {}

    def __iter__(self) -> Iterator[Room]:
        return iter([room for lease in self._leases.values() if (room := lease.room)])

    async def create(self, table_id: str, setup: Created, *entries: AnyEntry) -> Table:
        """Does nothing if the table exists. Gives the table as it is before `entries`."""
        services, table = self._services, Table.create(table_id, setup, 0)
        if await self._log(table_id).create([setup, *entries], services.limits.keep_waiting_table_seconds):
            metrics.tables_created.inc()
            if setup.public:
                services.lobby.post(row_of(table), 0)
        return table

    @asynccontextmanager
    async def visit(self, table_id: str, work: Bucket) -> AsyncIterator[tuple[Room, Lease]]:
        """The table's room, up to date. To keep it after the block, `hold` the lease."""
        work.require()
        lease = self._leases.get(table_id)
        if not lease or lease.spent:
            loading = asyncio.create_task(self._load(self._log(table_id), table_id, work))
            lease = self._leases[table_id] = Lease(table_id, loading)
        self.hold(lease)
        try:
            room = await lease.loading
            await room.replica.catch_up()
            yield room, lease
        finally:
            self.release(lease)

    def hold(self, lease: Lease) -> None:
        lease.holders += 1

    def release(self, lease: Lease) -> None:
        lease.holders -= 1
        if lease.holders:
            return
        if room := lease.room:
            room.close()
            metrics.tables.dec()
        if self._leases.get(lease.table_id) is lease:
            del self._leases[lease.table_id]

    async def record(self, table_id: str, history: Bucket) -> bytes | None:
        """None until the game is over. Opens no room, which other nodes would take for a viewer."""
        history.require()
        log = self._log(table_id)
        table, _ = refold(table_id, await self._latest(log, history))
        if table.status != "finished":
            return None
        rows = await log.whole()
        history.charge(2 * len(rows))
        return await self._services.background.run_long(history, record_file, table_id, rows)

    def _log(self, table_id: str) -> TableLog:
        """Nothing but an id of our own making gets into a key."""
        if not _TABLE_ID.fullmatch(table_id):
            raise _no_such_table()
        return TableLog(self._services.redis, table_id)

    @staticmethod
    async def _latest(log: TableLog, work: Bucket) -> LogSegment:
        segment = await log.latest()
        if not segment:
            raise _no_such_table()
        work.charge(LOAD_WORK + len(segment.rows))
        return segment

    async def _load(self, log: TableLog, table_id: str, work: Bucket) -> Room:
        segment = await self._latest(log, work)
        room = Room(self._services, log, table_id, segment)
        await room.open(segment)
        metrics.tables.inc()
        return room


def _no_such_table() -> Refused:
    return Refused(Code.NO_SUCH_TABLE, "there is no such table: the id is mistyped, or the table has expired")
