"""Tasks that nobody awaits."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from continental_server.runtime import faults

_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Runs `work` to its end, and reports it if it fails. The loop alone would not keep it alive."""
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        faults.report("background", error)
