"""What the commands do differently on Windows."""

import io
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable

from continental_cli.failure import Failure

IS_WINDOWS = not hasattr(os, "fork")


def require_local_server(instead: str) -> None:
    """For a command that is about to start a server. `instead` reads on from "so"."""
    if IS_WINDOWS:
        raise Failure(f"the server does not run on Windows, so {instead}")


def command_line(words: Iterable[object]) -> str:
    """A command that the user can paste into their shell."""
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if IS_WINDOWS else shlex.join(texts)


def exit_on_signals() -> None:
    """SIGTERM and SIGHUP would end this process at once, with no report and with bots' processes left behind."""
    from continental_bots.drivers.processes import ending_signals

    for ending in ending_signals():
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))


def prepare_output() -> None:
    """Windows gives a pipe or a file a code page that lacks suits and most names. No character may end a command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            wants_utf8 = IS_WINDOWS and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="replace")
