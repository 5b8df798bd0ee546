"""How an operator's command reaches a server's storage, whether or not the server is running."""

import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar, TypeVarTuple

from continental_server.runtime.pool import ProcessPool
from continental_server.runtime.settings import Settings, StartupError
from continental_server.store.redis import Unavailable, connected
from continental_server.store.redis.embedded import DirectoryInUse, borrowed_redis, locked, redis_folder
from continental_server.store.server_note import as_noted
from continental_server.store.storage import ABOUT, Storage
from continental_server.tables import takeover
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService

_FULL_DISK_BYTES = 1024 * 1024

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class AdminError(Exception):
    """The operator's command cannot be carried out. The message is one line, and says what to do."""


class AdminTarget(NamedTuple):
    """A Redis to work on. Whether a server is running is known only of one that runs its own."""

    settings: Settings
    redis_url: str
    server_running: bool | None


class Admin(NamedTuple):
    """What an operator's command works with: the stores and the table service that a node has."""

    target: AdminTarget
    storage: Storage
    tables: TableService


class _InlinePool(ProcessPool):
    """Starts no process, since a command holds nobody up by thinking for a house bot."""

    def __init__(self) -> None:
        pass

    async def run(self, seconds: float, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        return function(*arguments)


@contextmanager
def reaching(settings: Settings) -> Iterator[AdminTarget]:
    """Runs a stopped server's own Redis meanwhile. Raises `StartupError` for a directory that no server has used."""
    if settings.redis_url:
        yield AdminTarget(settings, settings.redis_url, None)
        return
    running, folder = _is_in_use(settings.data_dir), redis_folder(settings.data_dir)
    try:
        with borrowed_redis(settings.data_dir) as url:
            yield AdminTarget(settings, url, running)
    except (Unavailable, StartupError, OSError):
        if folder.exists() and shutil.disk_usage(folder).free < _FULL_DISK_BYTES:
            raise AdminError(f"the disk of {settings.data_dir} is full, so Redis cannot work: make room") from None
        raise


@asynccontextmanager
async def open_admin(target: AdminTarget) -> AsyncIterator[Admin]:
    async with connected(target.redis_url) as redis:
        target = target._replace(settings=await as_noted(redis, target.settings))
        storage = await Storage.on(redis, target.settings)
        if storage.archive and not storage.archive.identity:
            storage.archive = None  # only a server gives Redis an archive, so a mistyped one is never made
        await _require_layout(storage, target)
        yield Admin(target, storage, TableService(Resources.of(storage, _InlinePool())))
        await storage.lobby.tables()  # which waits for the rows that are on their way to the public list


async def require_archive_option(storage: Storage) -> None:
    """For a change that must reach the archive too, if Redis names one."""
    if not storage.archive and await storage.redis.call("HEXISTS", ABOUT, "archive"):
        raise AdminError("this Redis keeps its games in an archive: name it with --archive, as for the server")


async def _require_layout(storage: Storage, target: AdminTarget) -> None:
    layout = await takeover.layout_of(storage)
    if layout == takeover.LAYOUT:
        return
    # A server of an earlier release would lose games if its keys were changed under it.
    if layout < takeover.LAYOUT and target.server_running:
        raise StartupError("the server there is of an earlier release, or is still starting: stop it, or try again")
    if layout < takeover.LAYOUT and target.server_running is None:
        raise StartupError("no server of this release has used that Redis: check --redis-url, or start one on it first")
    await takeover.prepare(storage)


def _is_in_use(data_dir: Path) -> bool:
    if not (redis_folder(data_dir) / "server.lock").exists():
        return False
    try:
        with locked(data_dir):
            return False
    except DirectoryInUse:
        return True
