"""The backup file: a gzipped tar of a header, Redis's commands and the archive's games, in that order.

`tarfile` only makes and reads each member's header here. Its reader would keep all of them in memory, and read
extended headers of any size.
"""

import gzip
import io
import re
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any, NamedTuple

import msgspec

FORMAT = 1
HEADER, COMMANDS, ARCHIVE = "continental-backup.json", "redis.aof", "archive/"
GAME_NAME = re.compile(r"games/[a-z2-7]{2}/(?P<table>[a-z2-7]{24})/(?P<last_id>[0-9]{1,20}-[0-9]{1,20})")
LARGEST_GAME = 256 * 1024 * 1024
_LARGEST_HEADER = 4096


class BackupError(Exception):
    """A backup or a restore cannot be done. The message is one line, and says what to do."""


class Header(msgspec.Struct):
    """`layout` is that of Redis's keys, and `archive` the identity of the archive, if there was one."""

    format: int
    taken_at: Annotated[int, msgspec.Meta(ge=0, lt=2**33)]
    layout: int
    archive: str | None


class Game(NamedTuple):
    """One object of the archive."""

    name: str
    data: bytes


def write(file: IO[bytes], header: Header, size: int, commands: Iterable[bytes], games: Iterable[Game]) -> None:
    """`commands` are pieces that have `size` bytes together."""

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


class Reader:
    """Reads a backup from its start: `header`, then as much as you like of `commands`, and then `games()`.

    The checksum comes last, so nothing that was read can be trusted until `games()` has ended.
    """

    def __init__(self, file: IO[bytes], shown_as: str) -> None:
        file.seek(0)
        self._stream, self._shown_as = gzip.GzipFile(mode="rb", fileobj=file), shown_as
        self._left = self._padding = 0
        try:
            self.header = self._read_header()
        except (BackupError, msgspec.DecodeError):
            raise BackupError(f"{shown_as} is not a file that `continental backup` wrote, or is damaged") from None
        if self.header.format != FORMAT:
            raise BackupError(f"{shown_as} is a backup of format {self.header.format}: upgrade Continental")
        if self._next_member() != COMMANDS:
            raise self.damaged("it lacks Redis's data")
        self.commands_size = self._left
        self.commands = io.BufferedReader(_Member(self))

    def games(self) -> Iterator[Game]:
        while (name := self._next_member()) is not None:
            if not name.startswith(ARCHIVE) or not GAME_NAME.fullmatch(name := name.removeprefix(ARCHIVE)):
                raise self.damaged(f"it holds {name!a}, which is no part of a backup")
            if self._left > LARGEST_GAME:
                raise self.damaged("it holds a game that is too large")
            yield Game(name, self.read(self._left))
        with self._decoding():
            if any(self._stream.read(tarfile.RECORDSIZE + 1)) or self._stream.read(1):
                raise self.damaged("it goes on after its end")

    def read(self, most: int) -> bytes:
        """Of the present member."""
        data = self._exactly(min(most, self._left))
        self._left -= len(data)
        return data

    def damaged(self, why: str) -> BackupError:
        return BackupError(f"{self._shown_as} is damaged, as {why}: use another backup")

    def _read_header(self) -> Header:
        if self._next_member() != HEADER:
            raise self.damaged("it has no header")
        data = self.read(_LARGEST_HEADER)
        version = msgspec.json.decode(data, type=_Versioned).format
        return msgspec.json.decode(data, type=Header) if version == FORMAT else Header(version, 0, 0, None)

    def _next_member(self) -> str | None:
        while self.read(1024 * 1024):
            pass
        self._exactly(self._padding)
        if not any(block := self._exactly(tarfile.BLOCKSIZE)):
            return None
        with self._decoding():
            member = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
        if member.type != tarfile.REGTYPE or member.size < 0:
            raise self.damaged(f"it holds {member.name!a}, which is not a plain file")
        self._left, self._padding = member.size, -member.size % tarfile.BLOCKSIZE
        return member.name

    def _exactly(self, size: int) -> bytes:
        with self._decoding():
            if len(data := self._stream.read(size)) < size:
                raise EOFError
        return data

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except EOFError:
            raise self.damaged("it is cut short") from None
        except (gzip.BadGzipFile, zlib.error, tarfile.HeaderError):
            raise self.damaged("it fails its checksum") from None


class _Versioned(msgspec.Struct):
    format: int


class _Member(io.RawIOBase):
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._reader.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
