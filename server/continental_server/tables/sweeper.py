"""Looks after the tables that no node has open."""

import asyncio
from contextlib import suppress

from continental_protocol.errors import Refused
from continental_server.runtime import faults, metrics
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.redis import Unavailable
from continental_server.store.segments import Checkpoint, PackedLog
from continental_server.store.storage import IDLE_SECONDS
from continental_server.store.table_index import PARTS, Claim, Shelf
from continental_server.store.table_store import StoredTable
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService
from continental_table.formats.log import UnknownFormat
from continental_table.table import Table

# From each shelf at a time. Few, since loading a table holds up the loop for a millisecond or two.
CLAIMS = 4
COUNT_SECONDS = 10


class Sweeper:
    """Every node runs one. It takes each table whose lease has run out, or whose time on a shelf is up.

    It settles a finished game, resumes an unattended one, shelves any other, moves an idle game to the archive, and
    deletes an invitation that has lapsed. If it dies on the way, the table's new lease runs out and another takes it.
    """

    def __init__(self, resources: Resources, service: TableService) -> None:
        self._storage = resources.storage
        self._settler = resources.settler
        self._surge = resources.surge
        self._service = service

    async def keep_sweeping(self) -> None:
        """Each part of the index by itself, so that a shard that is down holds up only its own."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_watch())
            for part in range(PARTS):
                tasks.create_task(self._keep_sweeping(part))

    async def _keep_sweeping(self, part: int) -> None:
        interval = self._storage.index.lease_seconds / 4
        await asyncio.sleep(interval * part / PARTS)
        while True:
            with suppress(Unavailable):
                # After a restart every lease has run out, and those who come back are about to renew them.
                while not self._surge.on and (claims := await self._storage.index.claim(part, self._ages(), CLAIMS)):
                    for claim in claims:
                        await self._review(claim)
                    if len(claims) < CLAIMS:
                        break
            await asyncio.sleep(interval)

    async def _keep_watch(self) -> None:
        while True:
            with suppress(Unavailable):
                metrics.unsettled_games.set((await self._storage.index.counts())[Shelf.UNSETTLED])
            if archive := self._storage.archive:
                with suppress(ArchiveUnavailable):
                    await archive.check()
            await asyncio.sleep(min(COUNT_SECONDS, self._storage.index.lease_seconds / 2))

    def _ages(self) -> dict[Shelf, float]:
        storage = self._storage
        retention = storage.retention
        ages = {Shelf.RUNNING: 0, Shelf.WAITING: retention.invitation, Shelf.UNSETTLED: storage.index.lease_seconds / 4}
        if storage.archive and storage.archive.down:
            # Tried now and then all the same, as a game may also be waiting to be listed.
            ages[Shelf.UNSETTLED] = 5 * storage.index.lease_seconds
        elif storage.archive and storage.capacity.memory_is_short:
            ages[Shelf.IDLE] = storage.index.lease_seconds / 4  # not 0, or one that is put back is taken again at once
        else:
            ages[Shelf.IDLE] = retention.idle_game or IDLE_SECONDS
        if retention.finished_game and not storage.archive:
            ages[Shelf.EXPIRING] = retention.finished_game
        return ages

    async def _review(self, claim: Claim) -> None:
        index = self._storage.index
        try:
            if claim.shelf is Shelf.EXPIRING:
                await self._service.delete(claim.table_id, keep_rated=True)
            else:
                await self._attend(claim, await self._storage.tables.find(claim.table_id))
        except Refused:  # it was never made or has been deleted, or its slow creator is about to make it
            await index.release(claim, Shelf.UNSETTLED if claim.shelf is Shelf.RUNNING else None)
        except ArchiveUnavailable:
            await index.release(claim, Shelf.IDLE)
        except (Unavailable, UnknownFormat):
            pass  # its lease runs out again, here or on a newer node
        except Exception as error:
            faults.report("table", error)
            await index.release(claim, Shelf.IDLE)

    async def _attend(self, claim: Claim, stored: StoredTable) -> None:
        storage, (table, _) = self._storage, refold(claim.table_id, stored.segment)
        if table.status == "finished":
            await self._settler.settle(table, stored.last_id)
        elif stored.evicted:
            await storage.index.release(claim, None)
        elif stored.probe.unattended:  # whoever subscribes: Redis counts a node that lost its power for minutes
            await self._service.resume(table.id)
        elif stored.probe.subscribers:
            return  # a node has it open, and only failed to renew its lease
        elif claim.shelf is not (shelf := Shelf.IDLE if table.game else Shelf.WAITING):
            await storage.index.release(claim, shelf)
        elif table.game and not storage.retention.idle_game:
            await storage.index.release(claim, Shelf.IDLE)
        elif await self._evict(stored, table) and not (table.game and storage.archive):
            # An archived game stays for one more lease, in case a failover undoes its eviction.
            await storage.index.release(claim, None)

    async def _evict(self, stored: StoredTable, table: Table) -> bool:
        """A game is in the archive, synced, before Redis lets go of it."""
        storage, log, last_id = self._storage, stored.log, stored.last_id
        archive = storage.archive if table.game else None
        if archive:
            rows = await log.rows()
            if not rows or rows[-1][0] != last_id:
                return False
            await archive.put(table.id, last_id, PackedLog.of(rows, Checkpoint.encode(table, last_id)))
        if not await log.evict(last_id, archived=bool(archive)):
            return False
        if not archive:
            await self._service.unlist(table.id, [seat.player for seat in table.seats if seat])
        return True
