"""Reads and mends the append-only files of the server's own Redis: every write, as the command that made it."""

import logging
import mmap
import os
import re
import shlex
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeAlias

from continental_server.runtime import disk
from continental_server.runtime.settings import StartupError

FOLDER = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
LONGEST_COMMAND = 512 * 1024 * 1024  # Redis's own limit for a value

_LENGTH_AT_STOP = "length-at-stop"
_RESTORE = "restore a backup into a new directory with `continental restore`"
_COMMAND_START = re.compile(rb"\*\d{1,9}\r\n\$\d{1,2}\r\n[A-Za-z]+\r\n")

Command: TypeAlias = list[bytes]

logger = logging.getLogger(__name__)


class CommandReader:
    """The whole commands in a file's next `size` bytes, up to the first flaw. A transaction comes whole or not at all.

    After iterating, `whole_bytes` is the length of those commands, and `flaw_at` is where reading stopped.
    """

    def __init__(self, file: IO[bytes], size: int) -> None:
        self.size = size
        self.whole_bytes = self.flaw_at = 0
        self._file = file

    def __iter__(self) -> Iterator[Command]:
        held: list[Command] = []
        while command := self._read_command():
            held.append(command)
            if held[0][0].upper() != b"MULTI" or command[0].upper() == b"EXEC":
                self.whole_bytes = self.flaw_at
                yield from held
                held.clear()

    def _read_command(self) -> Command | None:
        read, read_line = self._file.read, self._file.readline
        room = min(self.size - self.flaw_at, LONGEST_COMMAND)
        line = read_line(16)
        if line[:1] != b"*" or line[-2:] != b"\r\n" or not line[1:-2].isdigit():
            return None
        command, used = [], len(line)
        for _ in range(int(line[1:-2])):
            line = read_line(16)
            if line[:1] != b"$" or line[-2:] != b"\r\n" or not line[1:-2].isdigit():
                return None
            length = int(line[1:-2])
            used += len(line) + length + 2
            if used > room:
                return None
            command.append(read(length))
            if read(2) != b"\r\n":
                return None
        if command:
            self.flaw_at += used
        return command


def encode(command: Command) -> bytes:
    return b"*%d\r\n" % len(command) + b"".join(b"$%d\r\n%s\r\n" % (len(word), word) for word in command)


def listed_files(folder: Path) -> list[Path]:
    """In the order in which Redis loads them: the base, and then the increments, of which it appends to the last."""
    manifest = folder / FOLDER / MANIFEST
    try:
        lines = manifest.read_text(errors="replace").splitlines()
    except FileNotFoundError:
        if any(path.stat().st_size for path in manifest.parent.glob("*.aof")):  # Redis would begin afresh over them
            raise StartupError(f"{manifest} is missing: put it back, or {_RESTORE}") from None
        return []
    entries = [dict(zip(words[::2], words[1::2], strict=False)) for words in map(str.split, lines)]
    names = [entry.get("file", "") for kind in "bi" for entry in entries if entry.get("type") == kind]
    if not names or not all(names):
        raise StartupError(f"{manifest} is damaged: {_RESTORE}")
    return [manifest.parent / name for name in names]


def refuse_damage(path: Path, file: IO[bytes], commands: CommandReader, is_last: bool) -> None:
    """Once the commands have been read. Only the last file's end can be torn, and nothing whole follows a tear."""
    if commands.whole_bytes < commands.size and (not is_last or _has_later_command(file, commands)):
        raise StartupError(
            f"{path} is damaged at byte {commands.flaw_at} of {commands.size}, which is not the end of Redis's data. "
            f"Nothing was changed. Either {_RESTORE}, or give up the rest of that file: copy the data directory, "
            f"and run `truncate -s {commands.whole_bytes} {shlex.quote(str(path))}`"
        )


def ends_cleanly(folder: Path) -> bool:
    """Redis finds most flaws itself, but would load a last value that a power cut has filled with zeros."""
    for path in listed_files(folder)[-1:]:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - 2))
            return file.read() in (b"", b"\r\n")
    return True


def mend(folder: Path) -> bool:
    """Cuts off a torn end, and says whether there was one. Redis must not be running."""
    paths = listed_files(folder)
    for path in paths:
        with path.open("rb") as file:
            commands = CommandReader(file, path.stat().st_size)
            for _ in commands:
                pass
            refuse_damage(path, file, commands, path == paths[-1])
        if commands.whole_bytes < commands.size:
            copy = _keep_copy(path, folder)
            disk.sync(folder)
            os.truncate(path, commands.whole_bytes)
            message = "%s had a torn end, as after a power cut: dropped its last %s bytes of %s, and kept a copy as %s"
            logger.warning(message, path, commands.size - commands.whole_bytes, commands.size, copy)
            return True
    return False


def note_length(folder: Path) -> None:
    """After Redis has stopped. A file that is later cut between two commands shows no other sign of it."""
    with suppress(OSError, StartupError):
        for path in listed_files(folder)[-1:]:
            (folder / FOLDER / _LENGTH_AT_STOP).write_text(f"{path.name} {path.stat().st_size}")


def report_shrinking(folder: Path) -> None:
    """Once, before Redis starts."""
    note = folder / FOLDER / _LENGTH_AT_STOP
    with suppress(FileNotFoundError, ValueError):
        name, length = note.read_text().split()
        note.unlink()
        if (lost := int(length) - (note.parent / name).stat().st_size) > 0:
            message = "%s is %s bytes shorter than when the server stopped, so the last moves and games are lost"
            logger.error(message, note.parent / name, lost)


def _has_later_command(file: IO[bytes], commands: CommandReader) -> bool:
    with mmap.mmap(file.fileno(), commands.size, access=mmap.ACCESS_READ) as data:
        position = commands.flaw_at
        while found := _COMMAND_START.search(data, position + 1):
            file.seek(position := found.start())
            if any(CommandReader(file, commands.size - position)):
                return True
    return False


def _keep_copy(path: Path, folder: Path) -> str:
    prefix = f"{path.name}.torn-{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-"
    descriptor, name = tempfile.mkstemp(prefix=prefix, dir=folder)
    try:
        with open(descriptor, "wb") as copy, path.open("rb") as file:
            shutil.copyfileobj(file, copy)
            copy.flush()
            disk.sync_open(descriptor)
    except OSError as error:
        os.unlink(name)
        raise StartupError(f"{path} has a torn end, and no copy of it can be kept: {error.strerror}") from None
    return name
