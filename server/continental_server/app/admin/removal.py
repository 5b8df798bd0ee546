"""What erasing and deleting share: one runs at a time, an unfinished one is noted, and no file keeps a trace."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from continental_server.app.admin.access import Admin, AdminError, require_archive_option
from continental_server.store.object_stores import FolderStore
from continental_server.store.redis.compaction import compact
from continental_server.store.redis.embedded import redis_folder
from continental_server.store.redis.lock import is_locked, try_lock
from continental_server.store.storage import Storage

# A set of the commands that have begun and not finished. The channel of that name has the one that is running.
_UNFINISHED = b"continental:{store}:removals"
# Stands for any command whose files are still to be cleared, since those are not to hold even a deleted table's id.
_ONLY_FILES = "files"


@asynccontextmanager
async def removing(admin: Admin, command: str) -> AsyncIterator[bool]:
    """Gives whether an earlier run may have been cut short, so that to find nothing is no mistake of the operator's."""
    storage, redis = admin.storage, admin.storage.redis
    await require_archive_option(storage)
    async with try_lock(redis, _UNFINISHED) as is_held:
        if not is_held:
            raise AdminError("another `erase` or `delete` is running: wait for it to end, and try again")
        is_repeat = not {command, _ONLY_FILES}.isdisjoint(await _unfinished(storage))
        await note_unfinished(storage, command)
        await storage.results.drop_unfinished_copy()
        yield is_repeat
        await note_unfinished(storage, _ONLY_FILES)
        await redis.call("SREM", _UNFINISHED, command)
        if storage.archive and isinstance(storage.archive.objects, FolderStore):
            await asyncio.to_thread(storage.archive.objects.delete_abandoned)
        if not admin.target.settings.redis_url:
            await asyncio.to_thread(compact, admin.target.redis_url, redis_folder(admin.target.settings.data_dir))
        await redis.call("SREM", _UNFINISHED, _ONLY_FILES)


async def note_unfinished(storage: Storage, command: str) -> None:
    await storage.redis.call("SADD", _UNFINISHED, command)


async def cut_short(storage: Storage) -> list[str]:
    """A sentence for each removal that is to be run again."""
    if await is_locked(storage.redis, _UNFINISHED):
        return []
    return [
        f"{'the last `erase` or `delete`' if command == _ONLY_FILES else f'`{command}`'} did not finish: run it again"
        for command in await _unfinished(storage)
    ]


async def _unfinished(storage: Storage) -> list[str]:
    return sorted(command.decode() for command in await storage.redis.call("SMEMBERS", _UNFINISHED))
