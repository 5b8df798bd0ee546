"""Making files survive a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def sync(path: Path | str) -> None:
    """For a file's contents, or the names in a folder. A file that is open must be flushed first."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        sync_open(descriptor)
    finally:
        os.close(descriptor)


def sync_open(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network disk has no such call
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
