"""Starting and ending processes, on every system."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

import psutil

GRACE_SECONDS = 1.0
IS_POSIX = hasattr(os, "killpg")


def in_own_group() -> dict[str, Any]:
    """Options for `Popen` that keep Ctrl-C from the process, so that its parent decides how it ends."""
    if IS_POSIX:
        return {"start_new_session": True}
    return {"creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}


def kill_tree(process: subprocess.Popen[bytes]) -> None:
    """Ends the process and all that it started."""
    if process.poll() is None:
        kill_descendants(process.pid)
    kill_group(process.pid)
    process.kill()


def kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()


def kill_group(pid: int) -> None:
    """Reaches processes whose parent has died, if `pid` leads a group. On macOS a group that has ended refuses."""
    if sys.platform != "win32" and IS_POSIX:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def ending_signals() -> list[signal.Signals]:
    """The requests to stop that would end this process with no cleaning up. One that is ignored stays so."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    return [ending for ending in known if signal.getsignal(ending) == signal.SIG_DFL]
