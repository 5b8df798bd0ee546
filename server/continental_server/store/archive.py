"""The archive: whole games as write-once objects, in a folder or on S3."""

import asyncio
import logging
import os
import secrets
import zlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from typing import TypeVar, TypeVarTuple
from urllib.parse import unquote, urlsplit

import msgspec
from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError
from obstore.store import LocalStore, S3Store

from continental_server.runtime import metrics
from continental_server.runtime.settings import StartupError
from continental_server.runtime.throttle import Throttle
from continental_server.store.redis import Unavailable
from continental_server.store.rows import EntryId
from continental_server.store.segments import PackedLog

OBJECT_FORMAT = 1
PATIENCE_SECONDS = 10
IDENTITY = "identity"
GAMES = "games"
INCOMING = "incoming"  # a folder's half-written files

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

logger = logging.getLogger(__name__)


class ArchiveUnavailable(Unavailable):
    """The archive did not do what was asked. The message names no table."""


class _GameObject(msgspec.Struct):
    format: int
    log: bytes
    checkpoint: bytes
    crc32: int


class Archive:
    """Keeps games outside Redis's memory. An object's name holds its last entry, so none is ever changed.

    `identity` is what Redis calls this archive. No game is written to one that does not bear it, such as the empty
    folder under a disk that is not mounted. It is `down` from when it is too slow, or fails a write or a `check`,
    until a `check` passes. `put` gives up at once meanwhile, so whoever keeps it open must check it now and then.
    """

    def __init__(self, location: str) -> None:
        """`location` is a folder's path, a `file://` URL or an `s3://` URL."""
        self.identity: bytes | None = None
        self.folder: Path | None = None
        self.down = False
        self._threads = ThreadPoolExecutor(16)  # its own, since a network disk that hangs keeps them all
        self._warnings = Throttle()
        url = urlsplit(location := location.strip())
        if url.scheme == "s3":
            self._bucket = _open_bucket(location)
        elif url.scheme == "file" and url.netloc in ("", "localhost"):
            self.folder = Path(unquote(url.path))
        elif "://" not in location:
            self.folder = Path(location).expanduser().absolute()
        else:
            raise StartupError("--archive takes a folder, file:///FOLDER or s3://BUCKET[/PREFIX]")
        self.location = str(self.folder or location)

    async def read_identity(self) -> bytes | None:
        """None if the archive is empty or does not exist."""
        async with self._reaching():
            return await self._in_thread(self._read_identity)

    async def write_identity(self, identity: bytes) -> None:
        async with self._reaching(vital=True):
            await self._in_thread(self._put, IDENTITY, identity + b"\n")

    async def check(self) -> None:
        """Raises `ArchiveUnavailable` unless the archive answers, and is the one that Redis names."""
        async with self._reaching(vital=True):
            await self._in_thread(self._check_identity)
        self.down = False

    async def put(self, table_id: str, last_id: EntryId, packed: PackedLog) -> None:
        """Returns once the game would survive a power cut. Safe to repeat."""
        if self.down:
            raise ArchiveUnavailable(f"{self.location}: it is down")
        data = msgspec.msgpack.encode(_GameObject(OBJECT_FORMAT, *packed, _checksum(packed)))
        async with self._reaching(vital=True):
            await self._in_thread(self._write_checked, _name(table_id, last_id), data)

    async def get(self, table_id: str, last_id: EntryId) -> PackedLog:
        async with self._reaching():
            data = await self._in_thread(self._read, _name(table_id, last_id))
            if data is None:
                raise ArchiveUnavailable("it lacks a game that Redis says it has")
            return decode_game(data)

    async def delete(self, table_id: str) -> bool:
        """Removes every copy of the game. False if there was none."""
        await self.check()
        async with self._reaching():
            return await self._in_thread(self._delete_all, _folder_of(table_id))

    async def _in_thread(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Also for obstore, whose own async calls can abort a process that is exiting."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)

    def _read_identity(self) -> bytes | None:
        identity = self._read(IDENTITY)
        return identity and identity.strip()

    def _check_identity(self) -> None:
        if not self.identity or self._read_identity() != self.identity:
            raise ArchiveUnavailable("it is empty, or is not the archive that Redis names")

    def _write_checked(self, name: str, data: bytes) -> None:
        self._check_identity()
        self._put(name, data)
        if self.folder:
            self._check_identity()  # the disk may have been unmounted in between

    def _put(self, name: str, data: bytes) -> None:
        if self.folder:
            _write_synced(self.folder, name, data)
        else:
            self._bucket.put(name, data)

    def _read(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes() if self.folder else bytes(self._bucket.get(name).bytes())
        except FileNotFoundError:
            return None

    def _delete_all(self, prefix: str) -> bool:
        store = LocalStore(self.folder, automatic_cleanup=True) if self.folder else self._bucket
        copies = store.list(prefix).collect()
        for copy in copies:
            store.delete(copy["path"])
        return bool(copies)

    @asynccontextmanager
    async def _reaching(self, vital: bool = False) -> AsyncIterator[None]:
        """Counts and logs each failure. The libraries' messages would give a table's id away, so they are dropped."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
        except (OSError, BaseError, ArchiveUnavailable) as error:
            metrics.archive_errors.inc()
            self.down |= vital or isinstance(error, TimeoutError)
            if self._warnings.allows(why := _cause(error)):
                logger.warning("the archive is unavailable at %s: %s", self.location, why)
            raise ArchiveUnavailable(f"{self.location}: {why}") from None


def _cause(error: Exception) -> str:
    match error:
        case ArchiveUnavailable():
            return str(error)
        case OSError(strerror=str(words)):
            return words
        case FileNotFoundError():
            return "there is no such bucket"
        case PermissionDeniedError() | UnauthenticatedError():
            return "access is denied: check the credentials"
    return "it fails or does not answer"


def decode_game(data: bytes) -> PackedLog:
    """Raises `ArchiveUnavailable` for an object that is damaged, or of a later release."""
    try:
        stored = msgspec.msgpack.decode(data, type=_GameObject)
    except msgspec.DecodeError:
        raise ArchiveUnavailable("a game in the archive is damaged") from None
    packed = PackedLog(stored.log, stored.checkpoint)
    if stored.format != OBJECT_FORMAT:
        raise ArchiveUnavailable(f"a game in the archive has format {stored.format}: upgrade this node")
    if stored.crc32 != _checksum(packed):
        raise ArchiveUnavailable("a game in the archive is damaged")
    return packed


def _checksum(packed: PackedLog) -> int:
    return zlib.crc32(packed.checkpoint, zlib.crc32(packed.log))


def _folder_of(table_id: str) -> str:
    return f"{GAMES}/{table_id[:2]}/{table_id}"


def _name(table_id: str, last_id: EntryId) -> str:
    return f"{_folder_of(table_id)}/{last_id.decode()}"


def _open_bucket(url: str) -> S3Store:
    """The endpoint, the region and the credentials come from the usual AWS_ variables."""
    if "@" in url or "?" in url:
        raise StartupError("--archive takes s3://BUCKET[/PREFIX] alone: give all else in the AWS_ variables")
    # A thread cannot be cancelled. To pass this in `client_options` would turn off AWS_ALLOW_HTTP and its like.
    os.environ.setdefault("AWS_TIMEOUT", f"{PATIENCE_SECONDS}s")
    try:
        return S3Store.from_url(url, retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=5)})
    except (BaseError, ValueError) as error:
        raise StartupError(f"cannot use --archive {url}: {str(error).splitlines()[0]}") from None


def _write_synced(root: Path, name: str, data: bytes) -> None:
    """obstore's local store never syncs, so a power cut could leave an empty file under the final name."""
    path, unfinished = root / name, root / INCOMING / secrets.token_hex(8)
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in (path.parent, unfinished.parent):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        with open(os.open(unfinished, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    for folder in path.parents[: len(Path(name).parts) + (name == IDENTITY)]:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
