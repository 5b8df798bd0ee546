"""Other processes, for work that would hold up the event loop: bots' thinking, long histories and records."""

import asyncio
import logging
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from continental_server.runtime import metering
from continental_server.runtime.fair_semaphore import FairSemaphore
from continental_server.runtime.processes import child_context, when_parent_ends

PROCESSES = min(4, os.cpu_count() or 1)
LONG_JOB_SECONDS = 60
# The time that new processes get to load, on a busy machine.
START_SECONDS = 20

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

logger = logging.getLogger(__name__)


class ProcessPool:
    """Runs functions in processes that are replaced when they die or hang. A node has one, and no other children."""

    def __init__(self) -> None:
        self._long_jobs = FairSemaphore(1)
        self._closed = False
        self._started_at = 0.0
        self._answered_at: float | None = None
        self._start()

    def close(self) -> None:
        """Jobs that are still awaited are cancelled."""
        self._closed = True
        self._kill()
        self._executor.shutdown()

    async def run(self, seconds: float, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Raises `TimeoutError` if there is no result in that time."""
        if self._closed:
            raise asyncio.CancelledError
        executor, began, deaths = self._executor, time.monotonic(), 0
        try:
            async with asyncio.timeout(seconds):
                while True:
                    try:
                        result = await _result_of(executor := self._executor, function, *arguments)
                        break
                    except BrokenExecutor:
                        # A job is not to blame for processes that were replaced under it.
                        deaths += executor is self._executor
                        self._replace(executor)
                        if deaths > 1:
                            raise
        except TimeoutError:
            # Processes that are only slow, or still loading, would be replaced by slower ones.
            quiet_since = self._answered_at or self._started_at + START_SECONDS - seconds
            if quiet_since <= began:
                self._replace(executor)
            raise
        if executor is self._executor:
            self._answered_at = time.monotonic()
        return result

    async def run_long(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """One at a time, so that however many are asked for, house bots wait behind at most one."""
        async with self._long_jobs.take(metering.sender()):
            return await self.run(LONG_JOB_SECONDS, function, *arguments)

    def _start(self) -> None:
        self._executor = ProcessPoolExecutor(PROCESSES, child_context(), _prepare_process)
        self._executor.submit(int)  # starts the first process now, so that the first house bot need not wait for it
        self._started_at, self._answered_at = time.monotonic(), None

    def _replace(self, executor: ProcessPoolExecutor) -> None:
        if self._closed:
            raise asyncio.CancelledError
        if executor is self._executor:
            logger.warning("a process that thinks for the house bots has died or hangs; all are being replaced")
            self._kill()
            executor.shutdown(wait=False)
            self._start()

    def _kill(self) -> None:
        """One that hangs would never leave by itself."""
        for process in multiprocessing.active_children():
            process.kill()
        # Or the executor would wait for ever for the rest of a result that a process had begun to send.
        self._executor._result_queue._writer.close()  # type: ignore[attr-defined]


async def _result_of(
    executor: ProcessPoolExecutor, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
) -> _Result:
    """The job is never cancelled: in Python 3.11, an executor that breaks with a cancelled job fails no others."""
    job = asyncio.get_running_loop().run_in_executor(executor, function, *arguments)
    job.add_done_callback(lambda job: job.cancelled() or job.exception())  # nobody may be left to hear of a failure
    await asyncio.wait([job])
    return job.result()


def _prepare_process() -> None:
    os.nice(5)
    when_parent_ends(lambda: os._exit(0))
