"""What follows a game's end. Each part is safe to repeat, so any node can finish what another began."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from continental_server.runtime.tasks import spawn
from continental_server.store.jobs import JobKind
from continental_server.store.redis import Unavailable
from continental_server.store.results import Result
from continental_server.store.rows import EntryId
from continental_server.store.segments import Checkpoint, PackedLog
from continental_server.store.storage import Storage
from continental_table.table import Table

LISTING_PATIENCE_SECONDS = 2


class Settler:
    """Settles finished games: enters the result, writes the players' lists, packs the log and archives it."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._listing: set[asyncio.Task[None]] = set()

    def game_ended(self, table: Table, last_id: EntryId, ended_here: bool) -> None:
        """Each node that sees the end lists the game, so that its players find it there. One node does the rest."""
        task = spawn(self._list_first(table, last_id, ended_here))
        self._listing.add(task)
        task.add_done_callback(self._listing.discard)

    async def wait_until_listed(self) -> None:
        """For the games whose end this node has told its viewers of."""
        if self._listing:
            await asyncio.wait(self._listing, timeout=LISTING_PATIENCE_SECONDS)

    async def settle(self, table: Table, last_id: EntryId) -> None:
        """For a sweeper. Only this takes a table out of the job queue, and what cannot be done now is left for later.

        It comes a lease after the game's end, and so puts back any part that a failover has lost meanwhile.
        """
        storage = self._storage
        async with self._or_later(table):
            await self.list_game(table, last_id)
            if await self._pack_and_archive(table, last_id):
                expires = not storage.archive and storage.retention.finished_game
                await storage.jobs.put(table.id, JobKind.EXPIRING if expires else None, table.at)

    async def list_game(self, table: Table, last_id: EntryId) -> None:
        """It looks at the log after it has written, so that either it or an operator sees what the other has done."""
        storage = self._storage
        result = Result.of(table, await storage.league.versions_at(table))
        is_new = await storage.results.add(result)
        await asyncio.gather(*(storage.lists.add_finished(p, table.id, table.at) for p in result.players if p))
        if not await storage.tables.log(table.id).holds(last_id):
            if is_new:
                await storage.results.remove(table.id)
            await asyncio.gather(*(storage.lists.remove(player, table.id) for player in result.players if player))
            raise Unavailable("the game was deleted or revised as it was settled")
        await storage.league.note_end(result)

    async def _list_first(self, table: Table, last_id: EntryId, ended_here: bool) -> None:
        async with self._or_later(table):
            await self.list_game(table, last_id)
            if ended_here:
                spawn(self._store_game(table, last_id))

    async def _store_game(self, table: Table, last_id: EntryId) -> None:
        async with self._or_later(table):
            await self._pack_and_archive(table, last_id)

    async def _pack_and_archive(self, table: Table, last_id: EntryId) -> bool:
        """False if a failover has lost this ending, or the table was deleted. Its lease then runs out again."""
        storage, log = self._storage, self._storage.tables.log(table.id)
        probe = await log.probe()
        if probe.finished or (probe.packed and not storage.archive):
            return True
        packed = None if probe.packed else PackedLog.of(await log.rows(), Checkpoint.encode(table, last_id))
        # Nodes that settle at once all archive the log of the one that packed first.
        if not (packed and await log.pack(packed, last_id)) and not (packed := await log.packed()):
            return False
        if not storage.archive:
            return True
        if checkpoint := Checkpoint.decode(packed.checkpoint):
            last_id = checkpoint.last_id
        else:
            packed = packed._replace(checkpoint=Checkpoint.encode(table, last_id))
        await storage.tables.copy_to_archive(log, last_id, packed)
        return await log.mark_archived(packed, last_id, storage.retention.finished_game or 0)

    @asynccontextmanager
    async def _or_later(self, table: Table) -> AsyncIterator[None]:
        try:
            yield
        except Unavailable:
            with suppress(Unavailable):  # then the table's lease runs out, which comes to the same
                await self._storage.jobs.put(table.id, JobKind.UNSETTLED)
