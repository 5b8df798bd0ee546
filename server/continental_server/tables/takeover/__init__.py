"""Makes Redis and the archive ready for this release, before any client is served."""

import secrets

from continental_server.runtime.settings import StartupError
from continental_server.store.archive import Archive, ArchiveUnavailable
from continental_server.store.jobs import JobKind
from continental_server.store.storage import ABOUT, Storage
from continental_server.store.table_log import TABLE_ID_LENGTH
from continental_server.tables.takeover import layout_1, layout_2
from continental_server.tables.takeover.keys import for_each

LAYOUT = 3


async def layout_of(storage: Storage) -> int:
    return int(await storage.redis.call("HGET", ABOUT, "layout") or 1)


async def prepare(storage: Storage, shared: bool = False) -> None:
    """Safe to repeat and to cut short, and for several nodes to do at once. Others may be using a `shared` Redis."""
    if (layout := await layout_of(storage)) > LAYOUT:
        raise StartupError(f"Redis holds keys of layout {layout}, from a later release: upgrade this server")
    if layout == 1:
        await layout_1.take_over(storage)
    elif layout == 2:
        # Another node's takeover, just finished, would look like one.
        if shared and await layout_2.has_running_nodes(storage) and await layout_of(storage) == 2:
            raise StartupError("a server of release 0.2.0 is using this Redis: stop all of those before you start this")
        await layout_2.take_over(storage)
    if layout < LAYOUT:
        await storage.redis.call("HSET", ABOUT, "layout", LAYOUT)
        await layout_2.remove_keys(storage)
    if storage.archive:
        await _bind_archive(storage, storage.archive)
    elif await storage.redis.call("HEXISTS", ABOUT, "archive"):
        raise StartupError("this Redis keeps its games in an archive: name it with --archive, as on the other nodes")


async def _bind_archive(storage: Storage, archive: Archive) -> None:
    """Redis names its archive, and the archive bears that name."""
    redis = storage.redis
    try:
        found = await archive.read_identity()
        if not archive.identity:
            await redis.call("HSETNX", ABOUT, "proposed", found or secrets.token_hex(16))
            proposed = await redis.call("HGET", ABOUT, "proposed")
            if not found:
                await archive.write_identity(found := proposed)
            # Games that ended while there was no archive go there too.
            packed = await redis.ids(TABLE_ID_LENGTH, "archive")
            await for_each(packed, lambda table_id: storage.jobs.put(table_id, JobKind.UNSETTLED, 0))
            await redis.call("HSETNX", ABOUT, "archive", found)
            archive.identity = await redis.call("HGET", ABOUT, "archive")
    except ArchiveUnavailable as failure:
        if not archive.identity:
            raise StartupError(f"cannot use the archive at {failure}") from None
        return  # play goes on without it, and it is checked before each game is written
    if found != archive.identity:
        state = "is not the archive that holds" if found else "is empty, but an archive holds"
        raise StartupError(
            f"{archive.location} {state} this Redis's games: put that one there, or name it with --archive. "
            "If it is lost, `continental admin forget-archive` lets the server go on without them"
        )
