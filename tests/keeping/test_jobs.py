"""The job queue, and the helper that repeats work."""

import asyncio

from continental_server.runtime import faults
from continental_server.runtime.tasks import repeat
from continental_server.store.jobs import JobKind, JobQueue
from continental_server.store.redis import Unavailable, connected
from tests.server.peer import soon
from tests.support.servers import Redis

HOUR_MS = 3_600_000


async def test_a_job_from_before_the_clock_was_set_back_is_looked_at_afresh_and_not_taken_for_old(launch):
    async with connected(launch(Redis).url) as redis:
        queue, delays = JobQueue(redis, 12), {JobKind.IDLE: 60, JobKind.WAITING: 60}
        await queue.put("idle", JobKind.IDLE, redis.now() + HOUR_MS)
        await queue.put("waiting", JobKind.WAITING, redis.now() + HOUR_MS)
        await queue.put("fresh", JobKind.IDLE)
        await queue.bring_forward("match", JobKind.MATCH, HOUR_MS)
        jobs = [job for partition in queue.tables for job in (await queue.claim(partition, delays, 4))[0]]
        jobs += (await queue.claim(queue.matches, {JobKind.MATCH: 0}, 4))[0]
    assert {job.id: job.kind for job in jobs} == {"idle": "running", "waiting": "running", "match": "match"}


async def test_a_claimed_job_is_one_nodes_and_stays_due_if_it_is_brought_forward_meanwhile(launch):
    async with connected(launch(Redis).url) as redis:
        queue = JobQueue(redis, 12)

        async def claim():
            return await queue.claim(queue.tournaments, {JobKind.TOURNAMENT: 0, JobKind.OPEN_TOURNAMENT: 60}, 4)

        await queue.bring_forward("cup", JobKind.TOURNAMENT)
        (job,), seconds = await claim()
        assert seconds > 1 and not (await claim())[0]
        await queue.bring_forward("cup", JobKind.TOURNAMENT)
        await queue.release(job, None)
        (job,), _ = await claim()
        await queue.release(job, JobKind.OPEN_TOURNAMENT, -60_000)
        (job,), _ = await claim()
        assert job.kind == JobKind.OPEN_TOURNAMENT
        await queue.release(job, None)
        assert not [key async for key in redis.scan("*")]


async def test_repeated_work_goes_on_after_any_failure_and_only_a_fault_is_reported(monkeypatch):
    reported, failures, done = [], [Unavailable(), ZeroDivisionError()], asyncio.Event()
    monkeypatch.setattr(faults, "report", lambda _, error: reported.append(type(error)))

    async def work():
        if failures:
            raise failures.pop()
        done.set()

    task = asyncio.create_task(repeat(work, 0))
    await soon(done.wait())
    task.cancel()
    assert reported == [ZeroDivisionError]
