"""What the commands do differently on Windows."""

import io
import os
import shlex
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


def prepare_output() -> None:
    """Windows gives a pipe or a file a code page that lacks suits and most names. No character may end a command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            wants_utf8 = IS_WINDOWS and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="replace")
