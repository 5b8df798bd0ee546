"""Keeps the token with which a bot sits at a table, so that a later run gets the seat back."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

import platformdirs
import psutil

KEEP_SECONDS = 90 * 86_400


class KeptSeat:
    """The token of one run of a bot, in a file that only the user can read. The methods raise `OSError`.

    The file's name ends with the process that holds it. A token is taken over only from a process that has ended,
    so two runs under one name at once are two players.
    """

    def __init__(self, server: str, name: str) -> None:
        self.folder = platformdirs.user_config_path("continental") / "bots"
        self._server, self._name = server, name
        self._path: Path | None = None

    def take_over(self, table: str) -> str | None:
        """The token that an earlier run left for the table, if there is one."""
        path = self._own_path(table)
        for left in sorted(self.folder.glob(f"{path.name.partition('.')[0]}.*")):
            if not is_held(left):
                with suppress(FileNotFoundError):  # another run was quicker
                    self._path = left.rename(path)
                    return path.read_text(encoding="ascii", errors="ignore").strip() or None
        return None

    def keep(self, table: str, token: str) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = self._own_path(table)
        with open(self._path, "w", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(token)
        for other in self.folder.iterdir():
            with suppress(FileNotFoundError):
                if other.stat().st_mtime < time.time() - KEEP_SECONDS and not is_held(other):
                    other.unlink()

    def forget(self) -> None:
        """For when there is no seat to come back to."""
        if self._path:
            self._path.unlink(missing_ok=True)

    def _own_path(self, table: str) -> Path:
        seat = hashlib.sha256(ascii((self._server, table, self._name)).encode()).hexdigest()[:24]
        return self.folder / f"{seat}.{identify(os.getpid())}"


def identify(pid: int) -> str | None:
    """A running process's id and the time of its start, as ids are used again."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.status() != psutil.STATUS_ZOMBIE:
            return f"{pid}-{process.create_time():.0f}"
    return None


def is_held(path: Path) -> bool:
    holder = path.suffix[1:]
    pid = holder.partition("-")[0]
    return pid.isdecimal() and identify(int(pid)) == holder
