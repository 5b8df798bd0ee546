"""Goes through all keys of a kind."""

from collections.abc import Awaitable, Callable

from continental_server.runtime import faults
from continental_server.runtime.tasks import in_parallel
from continental_server.store.redis import Unavailable
from continental_server.store.storage import Storage

AT_ONCE = 32


async def ids_in(storage: Storage, kind: str) -> set[str]:
    """The ids in all keys of one kind: of tables, or of tokens or players."""
    pattern = "continental:{" + "?" * {"log": 24, "archive": 24, "player": 64, "games": 16}[kind] + "}:" + kind
    return {key[key.index(b"{") + 1 : key.index(b"}")].decode() async for key in storage.redis.scan(pattern)}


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
