"""The backup file: a gzipped tar of a header, Redis's commands and the archive's games, in that order."""

import gzip
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated, NamedTuple

import msgspec

from continental_server.runtime.version import VERSION
from continental_server.store.archive import GAME_NAME
from continental_server.store.redis.append_only import Command, CommandReader

FORMAT = 2
HEADER, COMMANDS, ARCHIVE = "continental-backup.json", "redis.aof", "archive/"
LARGEST_GAME = 256 * 1024 * 1024
_LARGEST_HEADER = 4096
_LAST_LAYOUT_OF_FORMAT_1 = 2


class BackupError(Exception):
    """A backup or a restore cannot be done. The message is one line, and says what to do."""


class BackupHeader(msgspec.Struct, omit_defaults=True):
    """`layout` is that of Redis's keys, `archive` the archive's identity, and `version` the writer's, from format 2."""

    format: int
    taken_at: Annotated[int, msgspec.Meta(ge=0, lt=2**33)]
    layout: int
    archive: str | None
    version: Annotated[str, msgspec.Meta(pattern=r"\A[\w.+]{1,40}\Z")] | None = None

    @classmethod
    def of(cls, taken_at: int, layout: int, archive: str | None) -> "BackupHeader":
        """An earlier release's data is saved in its format, since that backup is the way back from an upgrade."""
        if layout <= _LAST_LAYOUT_OF_FORMAT_1:
            return cls(1, taken_at, layout, archive)
        return cls(FORMAT, taken_at, layout, archive, VERSION)


class ArchiveObject(NamedTuple):
    """One copy of a game, as the archive stores it."""

    name: str
    data: bytes


def write_backup(
    file: IO[bytes], header: BackupHeader, size: int, commands: Iterable[bytes], games: Iterable[ArchiveObject]
) -> None:
    """`commands` are pieces that have `size` bytes together. `TarFile` would want them as one file."""

    def add(name: str, size: int, pieces: Iterable[bytes]) -> None:
        member = tarfile.TarInfo(name)
        member.size, member.mode, member.mtime = size, 0o600, header.taken_at
        stream.write(member.tobuf(tarfile.GNU_FORMAT))
        stream.writelines(pieces)
        stream.write(bytes(-size % tarfile.BLOCKSIZE))

    with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as stream:
        encoded = msgspec.json.encode(header)
        add(HEADER, len(encoded), [encoded])
        add(COMMANDS, size, commands)
        for game in games:
            add(ARCHIVE + game.name, len(game.data), [game.data])
        stream.write(bytes(2 * tarfile.BLOCKSIZE))


class BackupReader:
    """Reads a backup from its start: `header`, then `commands()` if you like, and then `games()`.

    The checksum comes last, so nothing that was read can be trusted until `games()` has ended.
    """

    def __init__(self, file: IO[bytes], shown_as: str) -> None:
        file.seek(0)
        self._stream, self._shown_as = gzip.GzipFile(mode="rb", fileobj=file), shown_as
        try:
            with self._decoding():
                self._tar = tarfile.TarFile(fileobj=self._stream, tarinfo=_PlainFile)
                encoded = self._contents(self._expect(HEADER), _LARGEST_HEADER)
            if (number := msgspec.json.decode(encoded, type=_Versioned).format) <= FORMAT:
                self.header = msgspec.json.decode(encoded, type=BackupHeader)
        except (BackupError, msgspec.DecodeError):
            raise BackupError(f"{shown_as} is not a file that `continental backup` wrote, or is damaged") from None
        if number > FORMAT:
            raise BackupError(f"{shown_as} is a backup of format {number}: upgrade Continental")
        with self._decoding():
            self._commands = self._expect(COMMANDS)

    def commands(self) -> Iterator[Command]:
        with self._decoding():
            yield from (reader := CommandReader(self._open(self._commands), self._commands.size))
        if reader.whole_bytes < reader.size:
            raise self.damaged("Redis's data is not whole")

    def games(self) -> Iterator[ArchiveObject]:
        with self._decoding():
            while member := self._next():
                name = member.name.removeprefix(ARCHIVE)
                if name == member.name or not GAME_NAME.fullmatch(name):
                    raise self.damaged(f"it holds {member.name!a}, which is no part of a backup")
                yield ArchiveObject(name, self._contents(member, LARGEST_GAME))
            if any(self._stream.read(tarfile.RECORDSIZE + tarfile.BLOCKSIZE)) or self._stream.read(1):
                raise self.damaged("it goes on after its end")

    def damaged(self, why: str) -> BackupError:
        return BackupError(f"{self._shown_as} is damaged, as {why}: use another backup")

    def _next(self) -> tarfile.TarInfo | None:
        self._tar.members.clear()  # type: ignore[attr-defined]  # or memory would grow with the archive
        return self._tar.next()

    def _expect(self, name: str) -> tarfile.TarInfo:
        if not (member := self._next()) or member.name != name:
            raise self.damaged(f"it lacks {name}")
        return member

    def _open(self, member: tarfile.TarInfo) -> IO[bytes]:
        file = self._tar.extractfile(member)
        assert file
        return file

    def _contents(self, member: tarfile.TarInfo, most: int) -> bytes:
        if member.size > most:
            raise self.damaged(f"{member.name} is too large")
        return self._open(member).read()

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except EOFError:
            raise self.damaged("it is cut short") from None
        except (gzip.BadGzipFile, zlib.error, tarfile.TarError):
            raise self.damaged("it fails its checksum") from None
        except _NotPlain as member:
            raise self.damaged(f"it holds {str(member)!a}, which is not a plain file") from None


class _Versioned(msgspec.Struct):
    format: int


class _NotPlain(Exception):
    """A member is a link, a folder or the like."""


class _PlainFile(tarfile.TarInfo):
    """Refuses any other member before `tarfile` acts on it, which would read an extended header of any size."""

    def _proc_member(self, tar: tarfile.TarFile) -> tarfile.TarInfo:
        if self.type != tarfile.REGTYPE or self.size < 0:
            raise _NotPlain(self.name)
        return super()._proc_member(tar)  # type: ignore[misc, no-any-return]
