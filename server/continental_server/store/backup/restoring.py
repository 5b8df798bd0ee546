"""Restores a backup. Until the last step a server refuses the directory, and the restore can be run again."""

import asyncio
import os
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, NamedTuple

from continental_server.runtime import disk
from continental_server.store.archive import GAME_NAME, GAMES, Archive
from continental_server.store.backup.file_format import BackupError, BackupHeader, BackupReader
from continental_server.store.backup.redis_summary import TABLE_KEY, RedisSummary
from continental_server.store.backup.taking import identity_of
from continental_server.store.club import ABOUT_CLUB
from continental_server.store.redis import append_only
from continental_server.store.redis.embedded import BEFORE_RESTORE, RESTORING, locked, redis_folder
from continental_server.store.storage import ABOUT

_BASE, _INCREMENT = "appendonly.aof.1.base.aof", "appendonly.aof.1.incr.aof"
# Redis runs whatever its file holds. It never writes these there, and they could reach beyond its data.
_NEVER_LOGGED = (
    *(b"ACL", b"BG", b"CLUSTER", b"CONFIG", b"DEBUG", b"EVAL", b"FAILOVER", b"FCALL", b"FUNCTION", b"MIGRATE"),
    *(b"MODULE", b"PSYNC", b"REPL", b"RESTORE", b"SAVE", b"SCRIPT", b"SHUTDOWN", b"SLAVEOF", b"SYNC"),
)


class Restored(NamedTuple):
    """The club's name in the backup, and in the data that it replaced. Each is empty for an open server."""

    header: BackupHeader
    club: str
    replaced_club: str


def restore(source: Path, data_dir: Path, archive_location: str) -> Restored:
    with _open(source) as file:
        reader = BackupReader(file, str(source))
        with locked(data_dir):
            return _restore(file, reader, data_dir, Archive(archive_location))


def restore_from_pipe(pipe: IO[bytes], data_dir: Path, archive_location: str) -> Restored:
    """The backup is read twice, so it is kept meanwhile on the disk that is about to hold it anyway."""
    with locked(data_dir), tempfile.TemporaryFile(dir=redis_folder(data_dir)) as file:
        shutil.copyfileobj(pipe, file)
        return _restore(file, BackupReader(file, "the input"), data_dir, Archive(archive_location))


def _restore(file: IO[bytes], reader: BackupReader, data_dir: Path, archive: Archive) -> Restored:
    """The whole file is checked before anything that was there is changed."""
    replaced = _refuse_games(data_dir, archive, reader.header)
    folder = redis_folder(data_dir)
    staged = folder / RESTORING
    is_second_try = staged.exists()
    try:
        staged.mkdir(mode=0o700, exist_ok=True)
        disk.sync(folder)
        club = _stage_commands(reader, staged, replaced)
        for _ in reader.games():
            pass
    except BaseException:
        if not is_second_try:
            shutil.rmtree(staged, ignore_errors=True)
        raise
    if reader.header.archive:
        _fill_archive(archive, reader.header.archive, BackupReader(file, "the backup"))
    _put_in_place(staged, folder)
    return Restored(reader.header, club, replaced.club)


def _fill_archive(archive: Archive, identity: str, reader: BackupReader) -> None:
    """Nothing is safe from a power cut until this returns, but a second call puts right what the first left."""
    asyncio.run(archive.write_identity(identity.encode()))
    for name, data in reader.games():
        if archive.objects.read(name) != data:
            archive.objects.write(name, data, sync=False)
    if archive.folder:
        os.sync()  # once, as a sync for each of many thousand games would take minutes


def _open(source: Path) -> IO[bytes]:
    path = Path(os.path.expanduser(source))
    if path.is_dir():
        raise BackupError(f"{source} is a folder: name a file that `continental backup` wrote")
    if not path.is_file():
        raise BackupError(f"{source} is not a plain file" if path.exists() else f"there is no file {source}")
    return path.open("rb")


def _refuse_games(data_dir: Path, archive: Archive, header: BackupHeader) -> RedisSummary:
    """Gives what the directory holds.

    The backup's own archive may be there already: it has outlived Redis's data, or a restore was cut short.
    """
    folder = redis_folder(data_dir)
    holds_games = BackupError(f"{data_dir} holds games: restore into a new directory, or move this one away first")
    with closing(RedisSummary()) as summary:
        for path in append_only.listed_files(folder):
            with path.open("rb") as file:
                commands = append_only.CommandReader(file, path.stat().st_size)
                for command in commands:
                    if command[1:] and TABLE_KEY.fullmatch(command[1]):
                        raise holds_games
                    summary.note(command)
            if commands.whole_bytes < commands.size:
                raise BackupError(f"{data_dir} holds damaged data, which may be games: restore into a new directory")
    identity = identity_of(archive)
    if identity and identity == header.archive:
        return summary
    is_inside = archive.folder and archive.folder.resolve().is_relative_to(folder.parent.resolve())
    has_games = any(map(GAME_NAME.fullmatch, archive.objects.names(GAMES)))
    if has_games or (identity and identity != summary.archive and not is_inside):
        in_use = BackupError(f"{archive.location} is another server's archive: name a new one with --archive")
        raise holds_games if is_inside else in_use
    return summary


def _stage_commands(reader: BackupReader, staged: Path, replaced: RedisSummary) -> str:
    """Gives the name of the backup's club. Without one, a club that is replaced stays closed."""
    with (staged / _BASE).open("wb") as base, closing(RedisSummary()) as summary:
        for command in reader.commands():
            name = command[0].upper()
            if name.startswith(_NEVER_LOGGED):
                raise reader.damaged(f"it holds the command {name[:20].decode('latin-1')!a}")
            if ABOUT_CLUB in command[1:2]:
                summary.note(command)
            base.write(append_only.encode(command))
    with (staged / _INCREMENT).open("wb") as increment:
        if reader.header.layout > 1:  # which has the league
            increment.write(append_only.encode([b"HSET", ABOUT, b"restored", b"1"]))
        if replaced.club and not summary.club:
            for field in (b"name", b"url"):
                increment.write(append_only.encode([b"HSET", ABOUT_CLUB, field, replaced.about_club[field]]))
    (staged / append_only.MANIFEST).write_text(f"file {_BASE} seq 1 type b\nfile {_INCREMENT} seq 1 type i\n")
    for path in staged.iterdir():
        path.chmod(0o600)
        disk.sync(path)
    disk.sync(staged)
    return summary.club


def _put_in_place(staged: Path, folder: Path) -> None:
    """What was there holds no games, but may hold players, so it is moved aside."""
    present, replaced = folder / append_only.FOLDER, folder / BEFORE_RESTORE
    if present.exists():
        with suppress(FileNotFoundError):
            shutil.rmtree(replaced)
        present.rename(replaced)
    staged.rename(present)
    for path in (folder, folder.parent):
        disk.sync(path)
