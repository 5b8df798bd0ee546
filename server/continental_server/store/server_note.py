"""What a server notes of its settings and its backups, for the operator's commands."""

import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from continental_server.runtime.settings import Settings
from continental_server.store.redis import Redis, Unavailable
from continental_server.store.storage import ABOUT, Storage


class ServerNote(msgspec.Struct):
    """Of the server that started last. Its limit on memory may come from a cap that the command does not share."""

    redis_memory_bytes: float | None
    disk_reserve_bytes: float
    backup_dir: str | None = None
    keep_backups: int | None = None


async def leave_note(storage: Storage, settings: Settings) -> None:
    limit, folder = storage.capacity.memory_limit, settings.backup_dir
    note = ServerNote(
        None if math.isinf(limit) else limit,
        settings.limits.disk_reserve_bytes,
        str(folder.expanduser().absolute()) if folder else None,
        settings.keep_backups,
    )
    with suppress(Unavailable):  # a server must be able to start on a Redis that is full
        await storage.redis.call("HSET", ABOUT, "settings", msgspec.json.encode(note))


async def as_noted(redis: Redis, settings: Settings) -> Settings:
    if not (stored := await redis.call("HGET", ABOUT, "settings")):
        return settings
    note = msgspec.json.decode(stored, type=ServerNote)
    limits = replace(
        settings.limits, redis_memory_bytes=note.redis_memory_bytes, disk_reserve_bytes=note.disk_reserve_bytes
    )
    folder = Path(note.backup_dir) if note.backup_dir else None
    return replace(settings, limits=limits, backup_dir=folder, keep_backups=note.keep_backups)


async def note_backup_failure(redis: Redis, cause: str | None) -> None:
    """None if the latest daily backup went well."""
    await redis.call("HSET", ABOUT, "backup_failure", cause or "")


async def backup_failure(redis: Redis) -> str:
    return bytes(await redis.call("HGET", ABOUT, "backup_failure") or b"").decode()
