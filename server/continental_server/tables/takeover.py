"""Makes Redis and the archive ready for this release, before any client is served."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

from continental_protocol.errors import Refused
from continental_server.runtime import faults
from continental_server.runtime.settings import StartupError
from continental_server.store.archive import Archive, ArchiveUnavailable
from continental_server.store.redis import Unavailable
from continental_server.store.storage import ABOUT, Storage
from continental_server.store.table_index import Shelf
from continental_server.tables.replica import refold
from continental_server.tables.settling import Settler

# Layout 1 had no number. Its keys all expired, it had no index, and players' lists held whole rows.
LAYOUT = 2
AT_ONCE = 32

logger = logging.getLogger(__name__)


async def prepare(storage: Storage) -> None:
    """Safe to repeat and to cut short, and for several nodes to do at once."""
    layout = int(await storage.redis.call("HGET", ABOUT, "layout") or 1)
    if layout > LAYOUT:
        raise StartupError(f"Redis holds keys of layout {layout}, from a later release: upgrade this server")
    if layout < LAYOUT:
        await _take_over_layout_1(storage)
        await storage.redis.call("HSET", ABOUT, "layout", LAYOUT)
    if storage.archive:
        await _bind_archive(storage, storage.archive)
    elif await storage.redis.call("HEXISTS", ABOUT, "archive"):
        raise StartupError("this Redis keeps its games in an archive: name it with --archive, as on the other nodes")


async def _take_over_layout_1(storage: Storage) -> None:
    settler = Settler(storage)

    async def enter(table_id: str) -> None:
        try:
            table, _ = refold(table_id, (await storage.tables.find(table_id)).segment)
        except Refused:
            return
        if table.status == "finished":
            await settler.list_game(table)
            await storage.index.shelve(table_id, Shelf.UNSETTLED, 0)
            return
        for player in [seat.player for seat in table.seats if seat and seat.player]:
            await storage.lists.add_seat(player, table_id)
        await storage.index.shelve(table_id, Shelf.RUNNING, 0)

    # Whatever could expire is saved first, as the rest takes longer.
    tables = await _tags(storage, "log") | await _tags(storage, "archive")
    await _for_each(tables, lambda table_id: storage.tables.log(table_id).persist())
    await _for_each(tokens := await _tags(storage, "player"), storage.players.take_over)
    if tables or tokens:
        logger.info("taking over %s tables and %s players from an earlier release", len(tables), len(tokens))
    await _for_each(tables, enter)
    old_lists = await _tags(storage, "games")
    await _for_each(old_lists, lambda player: storage.redis.call("DEL", f"continental:{{{player}}}:games".encode()))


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
            await _for_each(await _tags(storage, "archive"), lambda t: storage.index.shelve(t, Shelf.UNSETTLED, 0))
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


async def _tags(storage: Storage, kind: str) -> set[str]:
    """The ids in all keys of one kind: of tables, or of tokens or players."""
    pattern = "continental:{" + "?" * {"log": 24, "archive": 24, "player": 64, "games": 16}[kind] + "}:" + kind
    return {key[key.index(b"{") + 1 : key.index(b"}")].decode() async for key in storage.redis.scan(pattern)}


async def _for_each(ids: set[str], work: Callable[[str], Awaitable[object]]) -> None:
    """One thing that is damaged does not keep the server from starting."""
    waiting = iter(ids)

    async def worker() -> None:
        for one in waiting:
            try:
                await work(one)
            except Unavailable:
                raise
            except Exception as error:
                faults.report("table", error)

    await asyncio.gather(*(worker() for _ in range(AT_ONCE)))
