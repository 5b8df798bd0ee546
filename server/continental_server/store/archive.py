"""The archive: whole games as objects, in a folder or on S3."""

import asyncio
import logging
import re
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import msgspec

from continental_server.runtime import metrics
from continental_server.runtime.settings import StartupError
from continental_server.runtime.throttle import Throttle
from continental_server.store.object_stores import BucketStore, FolderStore
from continental_server.store.redis import Unavailable
from continental_server.store.rows import EntryId
from continental_server.store.segments import PackedLog

OBJECT_FORMAT = 1
PATIENCE_SECONDS = 10  # for a folder: a bucket's requests time out by themselves
THREADS = 16
IDENTITY = "identity"
GAMES = "games"
PROBE = f"{GAMES}/probe"
GAME_NAME = re.compile(r"games/[a-z2-7]{2}/(?P<table>[a-z2-7]{24})/(?P<last_id>[0-9]{1,20}-[0-9]{1,20})")

_Result = TypeVar("_Result")

logger = logging.getLogger(__name__)


class ArchiveUnavailable(Unavailable):
    """The archive did not do what was asked. The message names no table."""


class _GameObject(msgspec.Struct):
    format: int
    log: bytes
    checkpoint: bytes
    crc32: int


class Archive:
    """Keeps games outside Redis's memory. An object's name holds its last entry, so only an erasure changes one.

    `identity` is what Redis calls this archive. No game is written to one that does not bear it, such as the empty
    folder under a disk that is not mounted. It is `down` from when it is too slow, or fails a write or a `check`,
    until a `check` passes. `put` gives up at once meanwhile, so whoever keeps it open must check it now and then.
    """

    def __init__(self, location: str) -> None:
        """`location` is a folder's path, a `file://` URL or an `s3://` URL."""
        self.identity: bytes | None = None
        self.down = False
        self.objects = _open(location := location.strip())
        self.folder = self.objects.root if isinstance(self.objects, FolderStore) else None
        self.location = str(self.folder or location)
        self._threads = ThreadPoolExecutor(THREADS)  # its own, since a network disk that hangs keeps them all
        self._warnings = Throttle()

    async def read_identity(self) -> bytes | None:
        """None if the archive is empty or does not exist."""
        return await self._run(self._read_identity)

    async def write_identity(self, identity: bytes) -> None:
        await self._run(lambda: self.objects.write(IDENTITY, identity + b"\n"), vital=True)

    async def check(self) -> None:
        """Raises `ArchiveUnavailable` unless the archive answers, and is the one that Redis names."""
        await self._run(self._check_identity, vital=True)
        self.down = False

    async def check_writing(self) -> None:
        """As `check`, and it must take a write too. It need not allow deleting, which only an operator asks for."""

        def write() -> None:
            self._write_checked(PROBE, b"probe\n")
            with suppress(OSError):
                self.objects.delete(PROBE)

        await self._run(write)

    async def put(self, table_id: str, last_id: EntryId, packed: PackedLog) -> None:
        """Returns once the game would survive a power cut. Safe to repeat."""
        if self.down:
            raise ArchiveUnavailable(f"{self.location}: it is down")
        data = msgspec.msgpack.encode(_GameObject(OBJECT_FORMAT, *packed, _checksum(packed)))
        await self._run(lambda: self._write_checked(_name(table_id, last_id), data), vital=True)

    async def get(self, table_id: str, last_id: EntryId) -> PackedLog:
        def read() -> PackedLog:
            if (data := self.objects.read(_name(table_id, last_id))) is None:
                raise ArchiveUnavailable("it lacks a game that Redis says it has")
            return decode_game(data)

        return await self._run(read)

    async def copies(self, table_id: str | None = None) -> list[tuple[str, EntryId]]:
        """Of one game or of all, each as its table and its last entry. To list all can take minutes."""
        await self.check()
        prefix = _folder_of(table_id) if table_id else GAMES
        names = await self._run(lambda: list(self.objects.names(prefix)), patient=not table_id)
        return [(name["table"], name["last_id"].encode()) for name in map(GAME_NAME.fullmatch, names) if name]

    async def delete(self, table_id: str, last_id: EntryId) -> None:
        await self._run(lambda: self.objects.delete(_name(table_id, last_id)))

    async def check_deleting(self) -> None:
        await self.check()
        await self._run(lambda: self.objects.delete(PROBE))

    def _read_identity(self) -> bytes | None:
        try:
            identity = self.objects.read(IDENTITY)
        except PermissionError:
            # S3 answers so for a missing object, unless one may list the bucket. It was that, if another can be read.
            if self.folder:
                raise
            self.objects.write(PROBE, b"probe\n")
            self.objects.read(PROBE)
            return None
        return identity and identity.strip()

    def _check_identity(self) -> None:
        if not self.identity or self._read_identity() != self.identity:
            raise ArchiveUnavailable("it is empty, or is not the archive that Redis names")

    def _write_checked(self, name: str, data: bytes) -> None:
        self._check_identity()
        self.objects.write(name, data)
        if self.folder:
            self._check_identity()  # the disk may have been unmounted in between

    async def _run(self, work: Callable[[], _Result], vital: bool = False, patient: bool = False) -> _Result:
        """Counts and logs each failure. obstore works in a thread too, as its async calls can abort an exit."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS if self.folder and not patient else None):
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        except (OSError, ArchiveUnavailable) as error:
            metrics.archive_errors.inc()
            self.down |= vital or isinstance(error, TimeoutError)
            why = (error.strerror or "it does not answer") if isinstance(error, OSError) else str(error)
            if self._warnings.allows(why):
                logger.warning("the archive is unavailable at %s: %s", self.location, why)
            raise ArchiveUnavailable(f"{self.location}: {why}") from None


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


def _open(location: str) -> FolderStore | BucketStore:
    url = urlsplit(location)
    if url.scheme == "s3":
        return BucketStore(location)
    if url.scheme == "file" and url.netloc in ("", "localhost"):
        return FolderStore(Path(unquote(url.path)))
    if "://" not in location:
        return FolderStore(Path(location).expanduser().absolute())
    raise StartupError("--archive takes a folder, file:///FOLDER or s3://BUCKET[/PREFIX]")


def _checksum(packed: PackedLog) -> int:
    return zlib.crc32(packed.checkpoint, zlib.crc32(packed.log))


def _folder_of(table_id: str) -> str:
    return f"{GAMES}/{table_id[:2]}/{table_id}"


def _name(table_id: str, last_id: EntryId) -> str:
    return f"{_folder_of(table_id)}/{last_id.decode()}"
