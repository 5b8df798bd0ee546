"""Looks after the tables that no node has open."""

import asyncio

from continental_protocol.errors import Refused
from continental_server.runtime import faults, metrics
from continental_server.runtime.tasks import repeat
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.job_worker import JobWorker
from continental_server.store.jobs import Job, JobKind
from continental_server.store.redis import Unavailable
from continental_server.store.segments import Checkpoint, PackedLog
from continental_server.store.storage import IDLE_SECONDS
from continental_server.store.table_store import StoredTable
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService
from continental_table.formats.log import UnknownFormat
from continental_table.table import Table

# In each partition. Few, since loading a table holds up the loop for a millisecond or two.
JOBS_AT_ONCE = 2


class Sweeper:
    """Does the tables' jobs: one falls due when a table's lease has run out, or it has been left for long enough.

    It settles a finished game, resumes an unattended one, moves an idle game to the archive, and deletes an
    invitation that has lapsed.
    """

    def __init__(self, resources: Resources, service: TableService) -> None:
        self._storage = resources.storage
        self._settler = resources.settler
        self._surge = resources.surge
        self._service = service

    async def run(self) -> None:
        jobs = self._storage.jobs
        workers = [JobWorker(jobs, partition, self._delays, self._do, JOBS_AT_ONCE) for partition in jobs.tables]
        await asyncio.gather(repeat(self._check_storage, jobs.lease_seconds / 2), *(each.run() for each in workers))

    async def _check_storage(self) -> None:
        metrics.unsettled_games.set(await self._storage.jobs.count_tables(JobKind.UNSETTLED))
        if archive := self._storage.archive:
            await archive.check()

    def _delays(self) -> dict[JobKind, float]:
        if self._surge.on:  # after a restart every lease has run out, and those who come back are about to renew them
            return {}
        storage = self._storage
        retention = storage.retention
        delays = {
            JobKind.RUNNING: 0,
            JobKind.WAITING: retention.invitation,
            JobKind.UNSETTLED: storage.jobs.lease_seconds / 4,
        }
        if storage.archive and storage.archive.down:
            # Tried now and then all the same, as a game may also be waiting to be listed.
            delays[JobKind.UNSETTLED] = 5 * storage.jobs.lease_seconds
        elif storage.archive and storage.capacity.memory_is_short:
            # Not 0, or one that is put back is taken again at once.
            delays[JobKind.IDLE] = storage.jobs.lease_seconds / 4
        else:
            delays[JobKind.IDLE] = retention.idle_game or IDLE_SECONDS
        if retention.finished_game and not storage.archive:
            delays[JobKind.EXPIRING] = retention.finished_game
        return delays

    async def _do(self, job: Job) -> None:
        jobs = self._storage.jobs
        try:
            if job.kind is JobKind.EXPIRING:
                await self._service.delete(job.id, keep_rated=True)
            else:
                await self._attend(job, await self._storage.tables.find(job.id))
        except Refused:  # it was never made or has been deleted, or its slow creator is about to make it
            await jobs.release(job, JobKind.UNSETTLED if job.kind is JobKind.RUNNING else None)
        except ArchiveUnavailable:
            await jobs.release(job, JobKind.IDLE)
        except (Unavailable, UnknownFormat):
            pass  # its lease runs out again, here or on a newer node
        except Exception as error:
            faults.report("table", error)
            await jobs.release(job, JobKind.IDLE)

    async def _attend(self, job: Job, stored: StoredTable) -> None:
        storage, (table, _) = self._storage, refold(job.id, stored.segment)
        if table.status == "finished":
            await self._settler.settle(table, stored.last_id)
        elif stored.evicted:
            await storage.jobs.release(job, None)
        elif stored.probe.unattended:  # whoever subscribes: Redis counts a node that lost its power for minutes
            await self._service.resume(table.id)
        elif stored.probe.subscribers:
            return  # a node has it open, and only failed to renew its lease
        elif job.kind is not (kind := JobKind.IDLE if table.game else JobKind.WAITING):
            await storage.jobs.release(job, kind)
        elif table.game and not storage.retention.idle_game:
            await storage.jobs.release(job, JobKind.IDLE)
        elif await self._evict(stored, table) and not (table.game and storage.archive):
            # An archived game stays for one more lease, in case a failover undoes its eviction.
            await storage.jobs.release(job, None)

    async def _evict(self, stored: StoredTable, table: Table) -> bool:
        """A game is in the archive, synced, before Redis lets go of it."""
        storage, log, last_id = self._storage, stored.log, stored.last_id
        archive = storage.archive if table.game else None
        if archive:
            rows = await log.rows()
            if not rows or rows[-1][0] != last_id:
                return False
            await storage.tables.copy_to_archive(log, last_id, PackedLog.of(rows, Checkpoint.encode(table, last_id)))
        if not await log.evict(last_id, archived=bool(archive)):
            return False
        if not archive:
            await self._service.unlist(table.id, [seat.player for seat in table.seats if seat])
        return True
