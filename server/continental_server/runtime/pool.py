"""Other processes, for work that would hold up the event loop: bots' thinking, long histories and records."""

import asyncio
import logging
import multiprocessing
import os
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from continental_server.runtime.fair_semaphore import FairSemaphore
from continental_server.runtime.processes import child_context, when_parent_ends

PROCESSES = min(4, os.cpu_count() or 1)
LONG_JOB_SECONDS = 60
# On a busy machine new processes take a while to load, and replacing them would only start that again.
START_SECONDS = 20

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

logger = logging.getLogger(__name__)


class ProcessPool:
    """Runs functions in processes that are replaced when they die or hang. A node has one, and no other children."""

    def __init__(self) -> None:
        self._long_jobs = FairSemaphore(1)
        self._spared_until = 0.0
        self._start()

    def close(self) -> None:
        """Kills the processes, as one that hangs would never leave by itself."""
        for process in multiprocessing.active_children():
            process.kill()
        self._executor.shutdown()

    async def run(self, seconds: float, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Raises `TimeoutError` if there is no result in that time."""
        executor, loop = self._executor, asyncio.get_running_loop()
        try:
            async with asyncio.timeout(seconds):
                try:
                    result = await loop.run_in_executor(executor, function, *arguments)
                except BrokenExecutor:
                    self._replace(executor)
                    executor = self._executor
                    result = await loop.run_in_executor(executor, function, *arguments)
        except TimeoutError:
            if time.monotonic() > self._spared_until:
                self._replace(executor)
            raise
        if executor is self._executor:
            self._spared_until = 0.0
        return result

    async def run_long(
        self, asker: Hashable, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """One at a time, so that however many are asked for, house bots wait behind at most one."""
        async with self._long_jobs.take(asker):
            return await self.run(LONG_JOB_SECONDS, function, *arguments)

    def _start(self) -> None:
        self._executor = ProcessPoolExecutor(PROCESSES, child_context(), _prepare_process)
        self._executor.submit(int)  # starts the first process now, so that the first house bot need not wait for it
        self._spared_until = time.monotonic() + START_SECONDS

    def _replace(self, executor: ProcessPoolExecutor) -> None:
        if executor is self._executor:
            logger.warning("a process that thinks for the house bots has died or hangs; all are being replaced")
            self.close()
            self._start()


def _prepare_process() -> None:
    os.nice(5)
    when_parent_ends(lambda: os._exit(0))
