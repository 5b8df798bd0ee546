"""Takes the day's backup, as a process of its own, since reading all that is stored would hold a node up."""

import fcntl
import os
import shutil
import sqlite3
import sys
from datetime import datetime, timedelta
from pathlib import Path

from continental_server.runtime.settings import StartupError
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.backup.file_format import BackupError
from continental_server.store.backup.folder import BackupFolder
from continental_server.store.backup.taking import back_up, delete_abandoned

HOUR = 4  # in the machine's time zone


def is_due(folder: BackupFolder, now: datetime) -> bool:
    """Whether there has been none since the last `HOUR`, so that a machine that was off at night catches up."""
    last_time = (now - timedelta(hours=HOUR)).replace(hour=HOUR, minute=0, second=0, microsecond=0)
    next_time = last_time + timedelta(days=1)
    return not any(last_time.timestamp() <= at < next_time.timestamp() for at in folder.times().values())


def take(folder: BackupFolder, keep: int, reserve: int, data_dir: Path, archive_location: str) -> None:
    """Old backups go only once a new one is whole. Of several workers, one takes it and the others find it done."""
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder.path / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_due(folder, now := datetime.now()):
            return
        delete_abandoned(folder.path, ".continental-")
        earlier = [file for file in folder.times() if file != folder.file_for(now.date())]
        if shutil.disk_usage(folder.path).free < reserve + sum(file.stat().st_size for file in earlier[-1:]):
            raise BackupError(f"the disk of {folder.path} is nearly full")
        back_up(folder.file_for(now.date()), data_dir, archive_location)
        for file in earlier[::-1][keep - 1 :]:
            file.unlink()


def command(folder: BackupFolder, keep: int, reserve: int, data_dir: Path, archive_location: str) -> list[str]:
    """It calls `take`. If that fails, its last line of standard error says why."""
    return [sys.executable, "-Pm", __name__, *map(str, (folder.path, keep, reserve, data_dir, archive_location))]


def _main(folder: str, keep: str, reserve: str, data_dir: str, archive_location: str) -> None:
    os.nice(10)
    try:
        take(BackupFolder(Path(folder)), int(keep), int(reserve), Path(data_dir), archive_location)
    except (BackupError, StartupError, ArchiveUnavailable, sqlite3.OperationalError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"cannot write to {folder}, or read the server's data: {error.strerror}")


if __name__ == "__main__":
    _main(*sys.argv[1:])
