"""The job queue: all that must still be done about tables, matches and tournaments, so that any node can do it."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from continental_server.runtime.tasks import batched
from continental_server.store.redis import Redis, load_scripts, slot_of

TABLE_PARTITIONS = 8  # so that a Cluster spreads the tables' jobs over its shards
BATCH = 500
# No job is given a time further ahead than this, so one that has such a time got it before the clock was set back.
HORIZON_MS = 30_000

_SCRIPTS = load_scripts(__file__)


class JobKind(StrEnum):
    """Each kind is a sorted set of ids, scored by a time. A job is due when that time and the kind's delay are past."""

    RUNNING = auto()  # a table for which a node answers until that time
    WAITING = auto()  # an invitation, last visited then
    IDLE = auto()  # an unfinished game, last visited then
    UNSETTLED = auto()  # a game that ended and could not be settled then, or a table that was not found then
    EXPIRING = auto()  # a game that ended then, on a server that has no archive and is told to forget games
    MATCH = auto()  # to be looked at then
    TOURNAMENT = auto()  # to be looked at then
    OPEN_TOURNAMENT = auto()  # one that was made then, and has not started


class Partition:
    """Kinds of job on one shard, of which an id has only one. A claimed job has the first until it is released."""

    def __init__(self, tag: str, *kinds: JobKind) -> None:
        self.kinds = kinds
        self.keys = tuple(f"continental:{{{tag}}}:{kind}".encode() for kind in kinds)
        self.slot = slot_of(self.keys[0])
        self.changed = asyncio.Event()  # set when this process has reason to look for due jobs

    def key_of(self, kind: JobKind) -> bytes:
        return self.keys[self.kinds.index(kind)]

    def place_of(self, kind: JobKind | None) -> int:
        return self.kinds.index(kind) + 1 if kind else 0


class Job(NamedTuple):
    """A job that a node has claimed, with a lease until `until`."""

    id: str
    kind: JobKind
    until: int


class JobQueue:
    """A job is entered before its subject exists. One that is not released falls due again, so each may run twice."""

    def __init__(self, redis: Redis, lease_seconds: float) -> None:
        self.lease_seconds = lease_seconds
        table_kinds = JobKind.RUNNING, JobKind.WAITING, JobKind.IDLE, JobKind.UNSETTLED, JobKind.EXPIRING
        self.tables = [Partition(f"index-{number}", *table_kinds) for number in range(TABLE_PARTITIONS)]
        # On the shard of the league's seeks and matches, so that one script can add a match with its job.
        self.matches = Partition("league", JobKind.MATCH)
        self.tournaments = Partition("league", JobKind.TOURNAMENT, JobKind.OPEN_TOURNAMENT)
        self._redis = redis

    def now(self, partition: Partition | None = None) -> int:
        """By the clock of the partition's shard, or else of the league's."""
        return self._redis.now((partition or self.matches).slot)

    async def lease(self, *table_ids: str) -> None:
        """Says that this node answers for the tables, for the next `lease_seconds`."""
        grouped = defaultdict[Partition, list[str]](list)
        for table_id in table_ids:
            grouped[self._partition_of(table_id)].append(table_id)
        batches = [(partition, some) for partition, ids in grouped.items() for some in batched(ids, BATCH)]
        await asyncio.gather(*(self._put(part, JobKind.RUNNING, self._lease_end(part), ids) for part, ids in batches))

    async def put(self, table_id: str, kind: JobKind | None, at: int | None = None) -> None:
        """Changes a table's job, or with no kind removes it, whoever holds it. For tables that make no more steps."""
        partition = self._partition_of(table_id)
        await self._put(partition, kind, self.now(partition) if at is None else at, [table_id])

    async def bring_forward(self, job_id: str, kind: JobKind, delay_ms: int = 0) -> None:
        """Adds the job, or gives it a time no later than this."""
        partition = self._partition_of(job_id, kind)
        await self._redis.call("ZADD", partition.key_of(kind), "LT", self.now(partition) + delay_ms, job_id)
        partition.changed.set()

    async def claim(self, partition: Partition, delays: Mapping[JobKind, float], most: int) -> tuple[list[Job], float]:
        """Takes up to `most` due jobs of each kind in `delays`. Also gives the seconds until the first kind's next."""
        now, until = self.now(partition), self._lease_end(partition)
        ranges: list[str | int] = []
        for kind, seconds in delays.items():
            ranges += (partition.place_of(kind), "-inf", now - int(seconds * 1000))
            if kind is not JobKind.EXPIRING:  # a game's end does not change
                ranges += (partition.place_of(kind), now + HORIZON_MS, "+inf")
        claimed, next_at = await self._redis.evaluate(_SCRIPTS["claim"], partition.keys, until, most, *ranges)
        jobs = [Job(job_id.decode(), partition.kinds[place - 1], until) for job_id, place in claimed]
        return jobs, (float(next_at) - self.now(partition)) / 1000

    async def release(self, job: Job, kind: JobKind | None, offset_ms: int = 0) -> None:
        """Gives the job a kind and a time from now, or with no kind removes it, unless its lease has changed."""
        partition = self._partition_of(job.id, job.kind)
        place, at = partition.place_of(kind), self.now(partition) + offset_ms
        await self._redis.evaluate(_SCRIPTS["release"], partition.keys, job.id, job.until, place, at)

    async def count_tables(self, kind: JobKind) -> int:
        return sum(await asyncio.gather(*(self._redis.call("ZCARD", each.key_of(kind)) for each in self.tables)))

    async def _put(self, partition: Partition, kind: JobKind | None, at: int, job_ids: Iterable[str]) -> None:
        await self._redis.evaluate(_SCRIPTS["put"], partition.keys, partition.place_of(kind), at, *job_ids)

    def _partition_of(self, job_id: str, kind: JobKind = JobKind.RUNNING) -> Partition:
        of_table = self.tables[zlib.crc32(job_id.encode()) % TABLE_PARTITIONS]
        return next(partition for partition in (of_table, self.matches, self.tournaments) if kind in partition.kinds)

    def _lease_end(self, partition: Partition) -> int:
        return self.now(partition) + int(self.lease_seconds * 1000)
