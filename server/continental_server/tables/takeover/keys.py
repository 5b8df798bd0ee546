"""Goes through all that an upgrade must change."""

from collections.abc import Awaitable, Callable

from continental_server.runtime import faults
from continental_server.runtime.tasks import in_parallel
from continental_server.store.redis import Unavailable

AT_ONCE = 32


async def for_each(ids: set[str], work: Callable[[str], Awaitable[object]]) -> None:
    """One thing that is damaged does not keep the server from starting."""

    async def attempt(one: str) -> None:
        try:
            await work(one)
        except Unavailable:
            raise
        except Exception as error:
            faults.report("table", error)

    await in_parallel(attempt, ids, AT_ONCE)
