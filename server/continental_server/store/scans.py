"""Walks through all tables or players, for an operator or an upgrade. Nothing on a player's path may do that."""

import asyncio
from collections.abc import AsyncIterator, Callable

from continental_server.runtime.tasks import batched
from continental_server.store.profiles import PLAYER_ID_LENGTH, PlayerProfile
from continental_server.store.redis import Redis
from continental_server.store.storage import Storage
from continental_server.store.table_log import TABLE_ID_LENGTH, Probe

AT_ONCE = 200


async def tables_in_redis(redis: Redis) -> set[str]:
    """The ids of all that have a log there. Streams come first, since one can be packed meanwhile."""
    return await redis.ids(TABLE_ID_LENGTH, "log") | await redis.ids(TABLE_ID_LENGTH, "archive")


async def tables_where(storage: Storage, wanted: Callable[[Probe], object]) -> AsyncIterator[str]:
    """Their ids: first those that have a stream in Redis, and then the others. No log is read."""
    streams = await storage.redis.ids(TABLE_ID_LENGTH, "log")
    for batch in batched([*streams, *(await storage.redis.ids(TABLE_ID_LENGTH, "facts") - streams)], AT_ONCE):
        probes = await asyncio.gather(*(storage.tables.log(table_id).probe() for table_id in batch))
        for table_id, probe in zip(batch, probes, strict=True):
            if wanted(probe):
                yield table_id


def unfinished_tables(storage: Storage) -> AsyncIterator[str]:
    return tables_where(storage, lambda probe: (probe.entries or probe.archived) and not probe.packed)


async def profiles(storage: Storage) -> AsyncIterator[PlayerProfile]:
    for batch in batched(await storage.redis.ids(PLAYER_ID_LENGTH, "profile"), AT_ONCE):
        for profile in filter(None, await asyncio.gather(*map(storage.players.profile, batch))):
            yield profile
