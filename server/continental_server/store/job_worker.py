"""Does the jobs of the queue as they fall due."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from continental_server.runtime.tasks import or_later, repeat
from continental_server.store.jobs import Job, JobKind, JobQueue, Partition


@dataclass
class JobWorker:
    """Every node runs one for each partition, so that a shard that is down holds up only its own jobs.

    `delays` gives the kinds to take just now, each with its delay in seconds. `handle` releases a job when it is
    done with it. A job that fails, or whose node dies, falls due again when its lease ends.
    """

    queue: JobQueue
    partition: Partition
    delays: Callable[[], Mapping[JobKind, float]]
    handle: Callable[[Job], Awaitable[None]]
    at_once: int
    _busy: int = 0

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            await repeat(self._claim, self.queue.lease_seconds / 4, wake=self.partition.changed)

    async def _claim(self) -> float | None:
        if self._busy >= self.at_once or not (delays := self.delays()):
            return None
        jobs, seconds = await self.queue.claim(self.partition, delays, self.at_once - self._busy)
        self._busy += len(jobs)
        for job in jobs:
            self._tasks.create_task(self._do(job))
        return seconds

    async def _do(self, job: Job) -> None:
        with or_later():
            await self.handle(job)
        self._busy -= 1
        self.partition.changed.set()
