"""The state of a server's storage at a glance."""

import math
import shutil

from msgspec import Struct

from continental_protocol.errors import Refused
from continental_server.app.admin.access import Admin, AdminError, require_archive_option
from continental_server.app.admin.removal import cut_short
from continental_server.runtime.version import VERSION
from continental_server.store import scans
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.jobs import JobKind
from continental_server.store.profiles import PLAYER_ID_LENGTH
from continental_server.store.server_note import backup_failure
from continental_server.store.storage import Storage


class Status(Struct):
    """`problems` are sentences, and there are none if all is well. What is not known or has no limit is None."""

    version: str
    server_running: bool | None
    redis_memory_bytes: int
    redis_memory_limit_bytes: int | None
    disk_free_bytes: int | None
    archive: str | None
    unfinished_tables: int
    finished_games: int
    unsettled_games: int
    players: int
    backups_kept: int
    backup_at: int | None
    problems: list[str]


async def status(admin: Admin) -> Status:
    storage, settings = admin.storage, admin.target.settings
    masters = await storage.redis.memory()
    limit = sum(min(master.limit or math.inf, storage.capacity.memory_limit) for master in masters)
    kept = settings.backups_to_keep(is_club=bool((await storage.club.read()).name))
    failure = await backup_failure(storage.redis)
    folders = [None if settings.redis_url else settings.data_dir, storage.archive.folder if storage.archive else None]
    paths = [folder.expanduser() for folder in folders if folder]
    return Status(
        version=VERSION,
        server_running=admin.target.server_running,
        redis_memory_bytes=sum(master.used for master in masters),
        redis_memory_limit_bytes=None if math.isinf(limit) else int(limit),
        disk_free_bytes=min((shutil.disk_usage(path).free for path in paths if path.exists()), default=None),
        archive=storage.archive.location if storage.archive else None,
        unfinished_tables=sum([1 async for _ in scans.unfinished_tables(storage)]),
        finished_games=await storage.results.count(),
        unsettled_games=await storage.jobs.count_tables(JobKind.UNSETTLED),
        players=len(await storage.redis.ids(PLAYER_ID_LENGTH, "profile")),
        backups_kept=kept,
        backup_at=storage.backups.newest() if storage.backups else None,
        problems=await _problems(admin) + ([f"the daily backup failed: {failure}"] if failure and kept else []),
    )


async def _problems(admin: Admin) -> list[str]:
    storage, problems = admin.storage, []
    if not await storage.redis.ready():
        problems.append("Redis takes no writes")
    try:
        await storage.capacity.admit_table(1)
    except Refused as refusal:
        problems.append(refusal.message.partition(". ")[0])
    return problems + await _archive_problems(storage) + await cut_short(storage)


async def _archive_problems(storage: Storage) -> list[str]:
    state = "is unavailable"
    try:
        await require_archive_option(storage)
        if storage.archive:
            await storage.archive.check()
            state = "takes no writes"
            await storage.archive.check_writing()
    except ArchiveUnavailable as failure:
        return [f"the archive {state} at {failure}"]
    except AdminError as failure:
        return [str(failure)]
    return []
