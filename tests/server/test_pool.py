import asyncio
import multiprocessing
import os
from signal import SIGSTOP

from continental_server.runtime.pool import PROCESSES, ProcessPool


async def test_when_one_job_is_given_up_those_queued_around_it_get_new_processes():
    pool, ahead = ProcessPool(), 2 * PROCESSES + 2
    try:
        await asyncio.gather(*(pool.run(60, abs, -1) for _ in range(ahead)))
        for process in multiprocessing.active_children():
            os.kill(process.pid, SIGSTOP)
        jobs = [pool.run(seconds, abs, -2) for seconds in [30] * ahead + [0.2, 30]]
        *first, given_up, last = await asyncio.gather(*jobs, return_exceptions=True)
    finally:
        pool.close()
    assert [*first, last] == [2] * (ahead + 1) and isinstance(given_up, TimeoutError)
