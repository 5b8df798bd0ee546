"""Tasks that nobody awaits, and work that is done again and again."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, TypeVar

from continental_server.runtime import faults
from continental_table.formats.log import UnknownFormat

_Item = TypeVar("_Item")

_running: set[asyncio.Task[None]] = set()


class Transient(Exception):
    """Something that the server depends on is away for now. It is no fault of the server's own."""


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
    """Runs `work` to its end, as under `or_later`. The loop alone would not keep it alive."""
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


async def repeat(
    work: Callable[[], Awaitable[float | None]], seconds: float, wake: asyncio.Event | None = None
) -> None:
    """Does the work now, and again `seconds` after each time, whether or not it failed.

    The pause is shorter if the work gives fewer seconds, or if `wake` is set meanwhile.
    """
    while True:
        pause = seconds
        with or_later():
            if (sooner := await work()) is not None:
                pause = min(pause, sooner)
        if wake:
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await wake.wait()
            wake.clear()
        else:
            await asyncio.sleep(pause)


async def in_parallel(work: Callable[[_Item], Awaitable[object]], items: Collection[_Item], at_once: int) -> None:
    """Does the work for each item, with at most so many under way."""
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    await asyncio.gather(*(worker() for _ in range(min(at_once, len(items)))))


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """As in `itertools` from Python 3.12 on."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


@contextmanager
def or_later() -> Iterator[None]:
    """For work that can be done without, or that some node will try again. A fault in it is reported."""
    try:
        yield
    except (Transient, UnknownFormat):
        pass
    except Exception as error:
        faults.report("background", error)


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled():
        with or_later():
            task.result()
