"""The state of a server's storage at a glance."""

import shutil

from msgspec import Struct

from continental_protocol.errors import Refused
from continental_server.app.admin.access import Admin, AdminError, require_archive_option
from continental_server.runtime.version import VERSION
from continental_server.store import scans
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.jobs import JobKind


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
    problems: list[str]


async def status(admin: Admin) -> Status:
    storage, settings = admin.storage, admin.target.settings
    masters = await storage.redis.memory()
    folders = [None if settings.redis_url else settings.data_dir, storage.archive.folder if storage.archive else None]
    paths = [folder.expanduser() for folder in folders if folder]
    return Status(
        version=VERSION,
        server_running=admin.target.server_running,
        redis_memory_bytes=sum(master.used for master in masters),
        redis_memory_limit_bytes=sum(m.limit for m in masters) if all(m.limit for m in masters) else None,
        disk_free_bytes=min((shutil.disk_usage(path).free for path in paths if path.exists()), default=None),
        archive=storage.archive.location if storage.archive else None,
        unfinished_tables=sum([1 async for _ in scans.unfinished_tables(storage)]),
        finished_games=await storage.results.count(),
        unsettled_games=(await storage.jobs.table_counts())[JobKind.UNSETTLED],
        players=await scans.count_players(storage),
        problems=await _problems(admin),
    )


async def _problems(admin: Admin) -> list[str]:
    storage, problems = admin.storage, []
    if not await storage.redis.ready():
        problems.append("Redis takes no writes")
    try:
        await storage.capacity.admit_table(1)
    except Refused as refusal:
        problems.append(refusal.message.partition(". ")[0])
    try:
        await require_archive_option(storage)
        if storage.archive:
            await storage.archive.check()
    except ArchiveUnavailable as failure:
        problems.append(f"the archive is unavailable at {failure}")
    except AdminError as failure:
        problems.append(str(failure))
    return problems
