"""What the league's endless tasks share."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from continental_server.runtime import faults
from continental_server.store.redis import Unavailable
from continental_table.formats.log import UnknownFormat


@contextmanager
def or_later() -> Iterator[None]:
    """For work that will be tried again, here or on a newer node. A fault in it must not end the task."""
    try:
        yield
    except (Unavailable, UnknownFormat):
        pass
    except Exception as error:
        faults.report("background", error)


async def rest(seconds: float, unless: asyncio.Event) -> None:
    """Waits for that time or for the event, and clears the event."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await unless.wait()
    unless.clear()
