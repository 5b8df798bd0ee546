"""Work that would hold up the event loop, done in other processes: thinking, long histories and records."""

import asyncio
import logging
import os
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from continental_bots import house
from continental_protocol.commands import Level, Move
from continental_protocol.frames import Prompt
from continental_protocol.view import View
from continental_rules.options import shared
from continental_server.runtime.fair_semaphore import FairSemaphore
from continental_server.runtime.processes import child_context, when_parent_ends
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for
from continental_table.table import Table

PROCESSES = min(4, os.cpu_count() or 1)

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

logger = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._pool = self._new_pool()
        self._long_jobs = FairSemaphore(1)
        self._thoughts = FairSemaphore(2 * PROCESSES)
        self._tasks: set[asyncio.Task[None]] = set()

    @staticmethod
    def _new_pool() -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(PROCESSES, child_context(), _prepare_process)
        pool.submit(int)  # starts the first process now, so that the first house bot need not wait for it
        return pool

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs a coroutine that nobody awaits. The loop alone would not keep it alive."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def run_long(
        self, asker: Hashable, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """One at a time, so that however many are asked for, house bots wait behind at most one."""
        async with self._long_jobs.take(asker):
            return await self._run(function, *arguments)

    async def think(self, table: Table, seat: int) -> Move | None:
        """The bot gets the seat's view and prompt, and nothing else. None if the prompt went while it waited.

        Tables take turns by creator, so that one player's hundreds of tables do not hold up another's one.
        """
        async with self._thoughts.take(table.setup.creator):
            view, prompt = view_for(table, seat), prompt_for(table, seat)
            if not prompt.moves:
                return None
            try:
                return await self._run(_decide, table.players[seat].level or "normal", view, seat, prompt)
            except Exception:
                logger.exception("a house bot failed, and makes the move of a timeout instead")
                return house.timeout_move(view, seat, prompt)

    async def _run(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, function, *arguments)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = self._new_pool()
            return await asyncio.get_running_loop().run_in_executor(self._pool, function, *arguments)


def _prepare_process() -> None:
    os.nice(5)
    when_parent_ends(lambda: os._exit(0))


def _decide(level: Level, view: View, seat: int, prompt: Prompt) -> Move:
    view.rules = shared(view.rules)
    return house.decide(level, view, seat, prompt)
