"""`continental backup` and `continental restore`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from continental_cli.failure import Failure
from continental_cli.storage_options import ArchiveOption, DataDirOption, option, storage_settings
from continental_cli.system import command_line, require_local_server
from continental_server.runtime.settings import StartupError

PIPE = "-"
WHAT_IS_BACK = """\
Whatever was taken away after that time is back. Do it again with `continental admin`:
  players who were banned or erased, and deleted games    ban PLAYER, erase PLAYER, delete TABLE
  signed-out devices and replaced recovery keys           link PLAYER --sign-out"""
WHAT_IS_BACK_AT_A_CLUB = """\
  revoked invitations, and former admins                  revoke INVITATION, and the club's admin page"""

FileArgument = Annotated[str, typer.Argument(metavar="FILE", help="The backup, or - for a pipe.")]
OtherRedisOption = Annotated[str | None, option("REDIS_URL", "Taken only to say what to do instead.", hidden=True)]


def backup(
    file: FileArgument,
    data_dir: DataDirOption = None,
    archive: ArchiveOption = None,
    redis_url: OtherRedisOption = None,
) -> None:
    """Save all games and players in one private file, with the server running or not.

    FILE is replaced only when the new backup is whole. With - the backup goes to standard output.
    """
    instead = "back that Redis up with its own tools, and then copy the archive"
    target = "standard output" if file == PIPE else file
    with _own_storage(data_dir, archive, redis_url, instead, f"cannot back up to {target}") as (folder, location):
        from continental_server.store.backup import taking

        if file != PIPE:
            taking.back_up(Path(file), folder, location)
        elif sys.stdout.isatty():
            raise Failure("a terminal would garble the backup: add `> FILE`, and under Docker ask for no terminal (-T)")
        else:
            with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # `sys.stdout` would fail again at exit
                taking.back_up_to_pipe(output, folder, location)
    typer.echo(f"Backed up {folder} to {target}.", err=file == PIPE)


def restore(
    file: FileArgument,
    data_dir: DataDirOption = None,
    archive: ArchiveOption = None,
    redis_url: OtherRedisOption = None,
) -> None:
    """Put a backup into a data directory that holds no games.

    With - the backup comes from standard input. All is as it was when the backup was taken, so devices that were signed
    out since then work again, and players who were banned or erased are back.
    """
    instead = "put the archive's copy back, and then restore that Redis with its own tools"
    source = "from standard input" if file == PIPE else file
    with _own_storage(data_dir, archive, redis_url, instead, f"cannot restore {source}") as (folder, location):
        from continental_server.store.backup import restoring

        if file != PIPE:
            header, club, replaced_club = restoring.restore(Path(file), folder, location)
        elif sys.stdin.isatty():
            raise Failure("the backup cannot come from a terminal: add `< FILE`, and under Docker ask for none (-T)")
        else:
            header, club, replaced_club = restoring.restore_from_pipe(sys.stdin.buffer, folder, location)
    start = command_line(["continental", "serve", "--data-dir", folder, *(["--archive", archive] if archive else [])])
    taken = f"{datetime.fromtimestamp(header.taken_at, UTC):%Y-%m-%d %H:%M} UTC"
    typer.echo(f"Restored the backup of {taken}" + (f", from version {header.version}." if header.version else "."))
    typer.echo(_who_may_come_in(club, replaced_club))
    typer.echo(WHAT_IS_BACK + (f"\n{WHAT_IS_BACK_AT_A_CLUB}" if club else ""))
    typer.echo(f"Then start the server with:\n  {start}")


def _who_may_come_in(club: str, replaced_club: str) -> str:
    from continental_cli.narration import plain

    if club:
        return f'The server is closed, as the club "{plain(club)}".'
    if replaced_club:
        return (
            f'The backup is of an open server, but this one stays closed, as the club "{plain(replaced_club)}".\n'
            "The backup's players become its members, and `continental admin invite --admin` makes an admin."
        )
    return "The backup is of a server that is open to anybody. To close it, start it with --club NAME."


@contextmanager
def _own_storage(
    data_dir: Path | None, archive: str | None, redis_url: str | None, instead: str, failing: str
) -> Iterator[tuple[Path, str]]:
    """Gives the data directory and the archive's location, and turns whatever goes wrong into one line."""
    require_local_server("run this command where the server runs")
    if redis_url:
        raise Failure(f"this is for a server that runs its own Redis. With --redis-url or its variable, {instead}")
    import sqlite3

    from continental_server.runtime.processes import on_stop_signal
    from continental_server.store.archive import ArchiveUnavailable
    from continental_server.store.backup.file_format import BackupError

    def stop() -> NoReturn:
        raise Failure(f"{failing}: stopped by a signal")

    on_stop_signal(stop)
    settings = storage_settings(data_dir, None, archive)
    assert settings.archive_location
    try:
        yield settings.data_dir, settings.archive_location
    except (BackupError, StartupError) as error:
        raise Failure(str(error)) from None
    except (ArchiveUnavailable, sqlite3.OperationalError) as error:
        raise Failure(f"{failing}: {error}") from None
    except OSError as error:
        raise Failure(f"{failing}: {error.strerror}" + (f" ({error.filename})" if error.filename else "")) from None
