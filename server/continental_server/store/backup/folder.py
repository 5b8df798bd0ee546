"""The folder of a server's daily backups."""

from contextlib import suppress
from datetime import date
from pathlib import Path

_PATTERN = "continental-????-??-??.backup"


class BackupFolder:
    """Has one file for each day. Other files there are the operator's, and are left alone."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()

    def file_for(self, day: date) -> Path:
        return self.path / f"continental-{day.isoformat()}.backup"

    def times(self) -> dict[Path, float]:
        """When each backup was written, in Unix seconds, oldest first."""
        found = []
        for file in self.path.glob(_PATTERN):
            with suppress(FileNotFoundError):  # it has just made way for a new one
                found.append((file.stat().st_mtime, file))
        return {file: at for at, file in sorted(found)}

    def newest(self) -> int | None:
        """Its time, in milliseconds."""
        return max((int(at * 1000) for at in self.times().values()), default=None)
