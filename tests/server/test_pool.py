import asyncio
import multiprocessing
import os
import sys
import threading
import time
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


def send_half_a_result():
    results = sys._getframe(1).f_locals["result_queue"]
    os.write(results._writer.fileno(), (100_000).to_bytes(4))
    time.sleep(600)


async def test_a_process_that_is_killed_in_the_middle_of_a_result_does_not_hold_up_the_end():
    pool = ProcessPool()
    await pool.run(60, abs, -1)
    job = asyncio.create_task(pool.run(60, send_half_a_result))
    await asyncio.sleep(2)
    job.cancel()
    closing = threading.Thread(target=pool.close, daemon=True)
    closing.start()
    closing.join(20)
    assert not closing.is_alive()


async def test_a_job_that_the_end_of_the_pool_cuts_short_is_cancelled_and_starts_no_new_processes():
    pool = ProcessPool()
    job = asyncio.create_task(pool.run(60, time.sleep, 600))
    await asyncio.sleep(0)
    pool.close()
    await asyncio.wait([job])
    assert job.cancelled() and not multiprocessing.active_children()


async def test_a_job_outlasts_any_number_of_replacements_for_the_sake_of_others():
    pool = ProcessPool()
    try:
        job = asyncio.create_task(pool.run(60, abs, -1))
        for _ in range(2):
            while not pool._executor._pending_work_items.keys() - {0}:  # the first is the pool's own
                await asyncio.sleep(0)
            pool._replace(pool._executor)
        assert await job == 1
    finally:
        pool.close()
