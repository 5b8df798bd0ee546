"""Walks through all tables or players, for an operator or an upgrade. Nothing on a player's path may do that."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from continental_server.runtime.tasks import batched
from continental_server.store.profiles import PLAYER_ID_LENGTH, PlayerProfile
from continental_server.store.redis import Redis
from continental_server.store.storage import Storage
from continental_server.store.table_log import TABLE_ID_LENGTH

AT_ONCE = 200

_Found = TypeVar("_Found")


async def tables_in_redis(redis: Redis) -> set[str]:
    """The ids of all that have a log there. Streams come first, since one can be packed meanwhile."""
    return await redis.ids(TABLE_ID_LENGTH, "log") | await redis.ids(TABLE_ID_LENGTH, "archive")


async def unfinished_tables(storage: Storage) -> AsyncIterator[str]:
    """Their ids: first those in Redis, then those that only the archive has. No log is read."""
    live = set[str]()
    async for table_id, probe in _each(storage, TABLE_ID_LENGTH, "log", lambda one: storage.tables.log(one).probe()):
        if probe.live:
            live.add(table_id)
            yield table_id
    async for table_id in archived_tables(storage, finished_too=False):
        if table_id not in live:
            yield table_id


async def archived_tables(storage: Storage, finished_too: bool = True) -> AsyncIterator[str]:
    """The ids of those of which Redis says that the archive has a copy. A probe would fail while their slot moves."""

    def facts_of(table_id: str) -> Awaitable[list[bytes | None]]:
        return storage.redis.call("HMGET", storage.tables.log(table_id).key_of("facts"), "archived", "finished")

    async for table_id, (archived, finished) in _each(storage, TABLE_ID_LENGTH, "facts", facts_of):
        if archived and (finished_too or not finished):
            yield table_id


def profiles(storage: Storage) -> AsyncIterator[PlayerProfile]:
    return (found async for _, found in _each(storage, PLAYER_ID_LENGTH, "profile", storage.players.profile) if found)


async def _each(
    storage: Storage, id_length: int, part: str, look: Callable[[str], Awaitable[_Found]]
) -> AsyncIterator[tuple[str, _Found]]:
    for batch in batched(await storage.redis.ids(id_length, part), AT_ONCE):
        for pair in zip(batch, await asyncio.gather(*map(look, batch)), strict=True):
            yield pair
