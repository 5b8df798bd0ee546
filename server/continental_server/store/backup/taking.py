"""Takes a backup from the files alone, so it is the same whether the server runs or not, and changes nothing."""

import asyncio
import fcntl
import glob
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from continental_server.runtime import disk
from continental_server.store.archive import GAME_NAME, GAMES, Archive, ArchiveUnavailable, decode_game
from continental_server.store.backup.file_format import (
    ArchiveObject,
    BackupError,
    BackupHeader,
    BackupReader,
    write_backup,
)
from continental_server.store.backup.redis_summary import RedisSummary
from continental_server.store.redis import append_only
from continental_server.store.redis.embedded import redis_folder, refuse_unfinished_restore

_PIECE_BYTES = 1024 * 1024
_UNFINISHED = ".unfinished"


def back_up(target: Path, data_dir: Path, archive_location: str) -> None:
    """The target is replaced only once the new backup has been read back, and found to lack no game."""
    archive = Archive(archive_location)
    target = _checked_target(target, redis_folder(data_dir), archive.folder)
    with _replacing(target) as output:
        loss = _write(output, data_dir, archive)
        for _ in BackupReader(output, "the new backup").games():
            pass
        if loss and target.exists():
            raise BackupError(f"{loss}. {target} may have them, so it is not replaced: back up to a new name")
    if loss:
        raise BackupError(f"{loss}. All else is in {target}")


def back_up_to_pipe(output: IO[bytes], data_dir: Path, archive_location: str) -> None:
    loss = _write(output, data_dir, Archive(archive_location))
    output.flush()
    if loss:
        raise BackupError(f"{loss}. All else was written, but keep your last backup, which may have them")


def _write(output: IO[bytes], data_dir: Path, archive: Archive) -> str | None:
    """Says which games it lacks, if any. Redis's data goes first, since the archive has each game that it names."""
    refuse_unfinished_restore(data_dir)
    with _open_redis_files(redis_folder(data_dir)) as files, closing(RedisSummary()) as summary:
        if not files:
            raise BackupError(f"no server has kept games in {data_dir}: name its directory with --data-dir")
        taken_at = int(time.time())
        sizes = [_survey(path, file, file is files[-1][1], summary) for path, file in files]
        identity = identity_of(archive)
        if summary.archive not in (None, identity):
            raise BackupError(f"{archive.location} is not the archive of {data_dir}: name that one with --archive")
        pieces = (piece for (_, file), size in zip(files, sizes, strict=True) for piece in _pieces(file, size))
        games = _sound_games(archive, summary) if identity else ()
        write_backup(output, BackupHeader.of(taken_at, summary.layout, identity), sum(sizes), pieces, games)
        count, example = summary.missing()
    return f"games are missing or damaged in {archive.location} ({count} in all, such as {example})" if count else None


def identity_of(archive: Archive) -> str | None:
    identity = asyncio.run(archive.read_identity())
    return identity.decode(errors="replace") if identity else None


def _checked_target(target: Path, *servers_folders: Path | None) -> Path:
    path = Path(os.path.realpath(os.path.expanduser(target)))
    if path.is_dir():
        raise BackupError(f"{target} is a folder: name a file, such as {target / 'continental.backup'}")
    if path.exists() and not path.is_file():
        raise BackupError(f"{target} is not a plain file: name one")
    if not path.parent.is_dir():
        raise BackupError(f"there is no folder {path.parent}: make it first")
    for folder in servers_folders:
        if folder and path.is_relative_to(folder.resolve()):
            raise BackupError(f"{target} is among the server's own files: name a file outside {folder}")
    return path


@contextmanager
def _open_redis_files(folder: Path) -> Iterator[list[tuple[Path, IO[bytes]]]]:
    """A rewrite puts new files in their place, but those that are open stay whole and go on to a later moment."""
    while True:
        paths = append_only.listed_files(folder)
        with ExitStack() as stack:
            try:
                files: list[tuple[Path, IO[bytes]]] = [(path, stack.enter_context(path.open("rb"))) for path in paths]
            except FileNotFoundError:
                if append_only.listed_files(folder) == paths:
                    raise
                continue
            yield files
            return


def _survey(path: Path, file: IO[bytes], is_last: bool, summary: RedisSummary) -> int:
    """Gives the length to copy, which leaves out a command that Redis is just writing."""
    commands = append_only.CommandReader(file, os.fstat(file.fileno()).st_size)
    for command in commands:
        summary.note(command)
    append_only.refuse_damage(path, file, commands, is_last)
    return commands.whole_bytes


def _pieces(file: IO[bytes], size: int) -> Iterator[bytes]:
    file.seek(0)
    while size:
        if not (piece := file.read(min(size, _PIECE_BYTES))):
            raise BackupError(f"{file.name} was cut while it was read: try again")
        size -= len(piece)
        yield piece


def _sound_games(archive: Archive, summary: RedisSummary) -> Iterator[ArchiveObject]:
    """One that is damaged counts as missing, if Redis names it."""
    for name in filter(GAME_NAME.fullmatch, archive.objects.names(GAMES)):
        try:
            decode_game(data := archive.objects.read(name) or b"")
        except ArchiveUnavailable:
            continue
        summary.tick_off(name)
        yield ArchiveObject(name, data)


def delete_abandoned(folder: Path, prefix: str) -> None:
    """The unfinished files of backups that were killed."""
    for leftover in folder.glob(f"{glob.escape(prefix)}*{_UNFINISHED}"):
        with suppress(OSError), open(os.open(leftover, os.O_RDWR | os.O_NOFOLLOW), "rb") as abandoned:
            fcntl.flock(abandoned, fcntl.LOCK_EX | fcntl.LOCK_NB)
            leftover.unlink()


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """Gives a private file, which takes the target's place once the block has ended well."""
    prefix = f".{target.name[:50]}."
    delete_abandoned(target.parent, prefix)
    descriptor, unfinished = tempfile.mkstemp(_UNFINISHED, prefix, target.parent)
    try:
        with open(descriptor, "w+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            disk.sync_open(descriptor)
            os.replace(unfinished, target)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    disk.sync(target.parent)
