"""Collects garbage on our own schedule, because a long pause can put a claim behind a later one.

Python collects when enough more objects have been made than freed. Tables in play replace their objects
about as fast as they free them, so collections would come seldom, and each would go through them all.
"""

import gc
import time
from collections.abc import Callable

from continental_server.runtime.tasks import repeat

YOUNG_SECONDS = 0.05
# Play leaves no cycles behind, so a full collection is only a safety net. Its pause grows with the connections.
FULL_SECONDS_WHEN_QUIET = 60
FULL_SECONDS_WHEN_BUSY = 3600
BUSY_CONNECTIONS = 200


async def collect_garbage(connections: Callable[[], float]) -> None:
    gc.freeze()
    gc.disable()
    last_full = time.monotonic()

    async def collect() -> None:
        nonlocal last_full
        interval = FULL_SECONDS_WHEN_BUSY if connections() > BUSY_CONNECTIONS else FULL_SECONDS_WHEN_QUIET
        if time.monotonic() - last_full < interval:
            gc.collect(1)
        else:
            gc.collect()
            last_full = time.monotonic()

    await repeat(collect, YOUNG_SECONDS)
