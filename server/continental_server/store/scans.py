"""Walks through all tables or players, for an operator. Nothing on a player's path may do that."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from continental_server.store.profiles import PlayerProfile
from continental_server.store.redis import Redis
from continental_server.store.storage import Storage

AT_ONCE = 200

_TABLE, _PLAYER = "[a-z2-7]" * 24, "[0-9a-f]" * 16

_Found = TypeVar("_Found")


async def unfinished_tables(storage: Storage) -> AsyncIterator[str]:
    """Their ids: first those in Redis, then those that only the archive has. No log is read."""

    async def if_live(table_id: str) -> str | None:
        return table_id if (await storage.tables.log(table_id).probe()).live else None

    async def if_idle(table_id: str) -> str | None:
        facts = storage.tables.log(table_id).key_of("facts")
        archived, finished = await storage.redis.call("HMGET", facts, "archived", "finished")
        return table_id if archived and not finished else None

    seen = set[str]()
    for kind, look in (("log", if_live), ("facts", if_idle)):
        async for table_id in _each(storage.redis, _TABLE, kind, look):
            if table_id not in seen:
                seen.add(table_id)
                yield table_id


def archived_tables(storage: Storage) -> AsyncIterator[str]:
    """The ids of all tables of which Redis says that the archive has a copy."""

    async def if_archived(table_id: str) -> str | None:
        archived = await storage.redis.call("HEXISTS", storage.tables.log(table_id).key_of("facts"), "archived")
        return table_id if archived else None

    return _each(storage.redis, _TABLE, "facts", if_archived)


async def tables_in_redis(storage: Storage) -> set[str]:
    """The ids of all that have a log there. Streams come first, since one can be packed meanwhile."""
    kinds = ("log", "archive")
    return {table_id for kind in kinds async for batch in _batches(storage.redis, _TABLE, kind) for table_id in batch}


def profiles(storage: Storage) -> AsyncIterator[PlayerProfile]:
    return _each(storage.redis, _PLAYER, "profile", storage.players.profile)


async def count_players(storage: Storage) -> int:
    return sum([len(batch) async for batch in _batches(storage.redis, _PLAYER, "profile")])


async def _each(
    redis: Redis, id_pattern: str, kind: str, look: Callable[[str], Awaitable[_Found | None]]
) -> AsyncIterator[_Found]:
    async for batch in _batches(redis, id_pattern, kind):
        for found in await asyncio.gather(*map(look, batch)):
            if found:
                yield found


async def _batches(redis: Redis, id_pattern: str, kind: str) -> AsyncIterator[list[str]]:
    """The ids in all keys of one kind, each once."""
    seen, batch = set[bytes](), list[str]()
    async for key in redis.scan(f"continental:{{{id_pattern}}}:{kind}"):
        if key not in seen:
            seen.add(key)
            batch.append(key[key.index(b"{") + 1 : key.index(b"}")].decode())
        if len(batch) == AT_ONCE:
            yield batch
            batch = []
    yield batch
