"""Sees to it that a server with its own Redis is backed up each day, if it is a club's or is told to be."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from datetime import datetime

from continental_server.runtime import metrics
from continental_server.runtime.settings import Settings
from continental_server.store.backup import daily
from continental_server.store.server_note import note_backup_failure
from continental_server.store.storage import Storage

CHECK_SECONDS = 60
RETRY_SECONDS = 60 * 60

logger = logging.getLogger(__name__)


class DailyBackups:
    """Call `check` every `CHECK_SECONDS`."""

    def __init__(self, settings: Settings, storage: Storage) -> None:
        self._settings = settings
        self._storage = storage
        self._next_try = -math.inf

    async def check(self) -> None:
        settings, folder = self._settings, self._storage.backups
        keep = settings.backups_to_keep(is_club=bool((await self._storage.club.read()).name))
        if not (folder and keep and settings.archive_location):
            metrics.backup_age.set(math.nan)
            return
        newest = await asyncio.to_thread(folder.newest)
        metrics.backup_age.set(time.time() - newest / 1000 if newest else math.inf)
        if time.monotonic() < self._next_try or not await asyncio.to_thread(daily.is_due, folder, datetime.now()):
            return
        reserve = int(settings.limits.disk_reserve_bytes)
        failure = await _run(daily.command(folder, keep, reserve, settings.data_dir, settings.archive_location))
        self._next_try = time.monotonic() + RETRY_SECONDS * bool(failure)
        await note_backup_failure(self._storage.redis, failure)
        if failure:
            logger.error("the daily backup failed: `continental admin status` says why")  # which may name a table
        else:
            metrics.backup_age.set(0)
            logger.info("backed up to %s", folder.path)


async def _run(command: list[str]) -> str | None:
    """Gives the cause if it fails. It ends with the node, and a Ctrl-C for the server is no failure of its own."""
    pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(*command, stdin=nothing, stderr=pipe, start_new_session=True)
    try:
        _, said = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
    return (last_line or f"its process ended with status {process.returncode}") if process.returncode else None
