"""Finds a table wherever it is kept: as a stream in Redis, packed there, or in the archive."""

from typing import NamedTuple

from continental_server.store.archive import Archive, ArchiveUnavailable
from continental_server.store.redis import Redis, Unavailable
from continental_server.store.rows import EntryId
from continental_server.store.segments import Checkpoint, LogSegment, PackedLog
from continental_server.store.table_log import Probe, TableLog, no_such_table


class StoredTable(NamedTuple):
    """A table as it was found, with the shortest way to its present state."""

    log: TableLog
    probe: Probe
    segment: LogSegment
    fetched: PackedLog | None = None  # if the whole log had to be read

    @property
    def evicted(self) -> PackedLog | None:
        """The log of an unfinished game that only the archive has."""
        return None if self.probe.packed else self.fetched

    @property
    def last_id(self) -> EntryId:
        checkpoint, rows = self.segment
        return checkpoint.last_id if checkpoint and not rows else bytes(rows[-1][0])


class TableStore:
    """Reads tables wherever they are. Each method that reads raises `Refused` for a table that does not exist."""

    def __init__(self, redis: Redis, archive: Archive | None) -> None:
        self._redis = redis
        self._archive = archive

    def log(self, table_id: str) -> TableLog:
        return TableLog(self._redis, table_id)

    async def find(self, table_id: str) -> StoredTable:
        log = self.log(table_id)
        probe = await log.probe()
        if final := Checkpoint.decode(probe.final_checkpoint):
            return StoredTable(log, probe, LogSegment(final, []))
        if probe.live:
            return StoredTable(log, probe, await _live_segment(log, probe))
        packed = await self._packed(log, probe)
        return StoredTable(log, probe, packed.latest(), packed)

    async def since(self, log: TableLog, seq: int) -> LogSegment:
        """The log from a checkpoint at or before step `seq`, or else from its start."""
        probe = await log.probe(seq)
        if probe.live:
            return await _live_segment(log, probe)
        return LogSegment(None, (await self._packed(log, probe)).rows())

    async def whole(self, log: TableLog) -> PackedLog:
        """All of the log. One that is still a stream comes with no checkpoint."""
        probe = await log.probe()
        if probe.live:
            return PackedLog.of((await _live_segment(log, probe._replace(checkpoint=None))).rows, b"")
        return await self._packed(log, probe)

    async def copy_to_archive(self, log: TableLog, last_id: EntryId, packed: PackedLog) -> None:
        """The copy is taken back if the game was deleted or revised meanwhile, by an operator who has not seen it."""
        assert self._archive
        await self._archive.put(log.table_id, last_id, packed)
        if not await log.holds(last_id):
            await self._archive.delete(log.table_id, last_id)

    async def _packed(self, log: TableLog, probe: Probe) -> PackedLog:
        if probe.final_checkpoint:
            if packed := await log.packed():
                return packed
            probe = await log.probe()  # Redis let go of its copy just now
        if not probe.archived:
            raise no_such_table()
        if not self._archive:
            raise ArchiveUnavailable("a game is in an archive, and this node was started without --archive")
        return await self._archive.get(log.table_id, probe.archived)


async def _live_segment(log: TableLog, probe: Probe) -> LogSegment:
    checkpoint = Checkpoint.decode(probe.checkpoint)
    rows = await log.rows(checkpoint)
    if not checkpoint and len(rows) < probe.entries:
        raise Unavailable("the table left Redis while it was being read")
    return LogSegment(checkpoint, rows)
