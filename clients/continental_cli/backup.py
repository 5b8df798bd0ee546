"""`continental backup` and `continental restore`."""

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

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.", readable=False)]
OtherRedisOption = Annotated[str | None, option("REDIS_URL", "Taken only to say what to do instead.", hidden=True)]


def backup(
    file: FileArgument,
    data_dir: DataDirOption = None,
    archive: ArchiveOption = None,
    redis_url: OtherRedisOption = None,
) -> None:
    """Save all games and players in one private file, with the server running or not.

    FILE is replaced only when the new backup is whole.
    """
    instead = "back that Redis up with its own tools, and then copy the archive"
    with _own_storage(data_dir, archive, redis_url, instead, f"cannot back up to {file}") as (folder, location):
        from continental_server.store.backup.taking import back_up

        back_up(file, folder, location)
    typer.echo(f"Backed up {folder} to {file}.")


def restore(
    file: FileArgument,
    data_dir: DataDirOption = None,
    archive: ArchiveOption = None,
    redis_url: OtherRedisOption = None,
) -> None:
    """Put a backup into a data directory that holds no games."""
    instead = "put the archive's copy back, and then restore that Redis with its own tools"
    with _own_storage(data_dir, archive, redis_url, instead, f"cannot restore {file}") as (folder, location):
        from continental_server.store.backup import restoring

        header = restoring.restore(file, folder, location)
    start = command_line(["continental", "serve", "--data-dir", folder, *(["--archive", archive] if archive else [])])
    taken = datetime.fromtimestamp(header.taken_at, UTC)
    typer.echo(f"Restored the backup of {taken:%Y-%m-%d %H:%M} UTC. Start the server with:\n  {start}")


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
    from continental_server.store.backup.bundle import BackupError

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
