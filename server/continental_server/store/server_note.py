"""What a server notes of its own settings, for the operator's commands, which are not given them."""

import math
from contextlib import suppress
from dataclasses import replace

import msgspec

from continental_server.runtime.settings import Settings
from continental_server.store.redis import Redis, Unavailable
from continental_server.store.storage import ABOUT, Storage


class ServerNote(msgspec.Struct):
    """Of the server that started last. Its limit on memory may come from a cap that the command does not share."""

    redis_memory_bytes: float | None
    disk_reserve_bytes: float


async def leave_note(storage: Storage, settings: Settings) -> None:
    limit = storage.capacity.memory_limit
    note = ServerNote(None if math.isinf(limit) else limit, settings.limits.disk_reserve_bytes)
    with suppress(Unavailable):  # a server must be able to start on a Redis that is full
        await storage.redis.call("HSET", ABOUT, "settings", msgspec.json.encode(note))


async def as_noted(redis: Redis, settings: Settings) -> Settings:
    if not (stored := await redis.call("HGET", ABOUT, "settings")):
        return settings
    note = msgspec.json.decode(stored, type=ServerNote)
    limits = replace(
        settings.limits, redis_memory_bytes=note.redis_memory_bytes, disk_reserve_bytes=note.disk_reserve_bytes
    )
    return replace(settings, limits=limits)
