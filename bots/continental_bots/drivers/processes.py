"""Starting and ending processes, on every system."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil

GRACE_SECONDS = 1.0
IS_POSIX = hasattr(os, "killpg")
_ERROR_TAIL_BYTES = 4000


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


class Child:
    """A process with pipes to its standard input and output. Call `close`, even after it has died. Raises `OSError`.

    It gets a process group of its own, so that whatever it starts is ended with it. A caller whose own group will be
    ended sets `own_group` to false. The other `options` are those of `Popen`.
    """

    is_trusted = True
    breach: str | None = None
    """The limit for which it was ended, in words that read on from its name."""

    def __init__(self, command: Sequence[str], own_group: bool = True, **options: Any) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        options = pipes | options | (in_own_group() if own_group else {})
        self._process: subprocess.Popen[bytes] = subprocess.Popen(command, **options)
        assert self._process.stdin and self._process.stdout
        self.input, self.output = self._process.stdin, self._process.stdout
        # How long it has been waited for: in this game, in all, and since when if it is being waited for now.
        self.busy_seconds = self.all_busy_seconds = 0.0
        self.busy_since: float | None = None
        self._error_tail = b""
        self._relay = threading.Thread(target=self._read_errors, daemon=True)
        self._relay.start()

    @property
    def errors(self) -> str:
        """The end of what it wrote to standard error."""
        return self._error_tail.decode(errors="replace")

    @property
    def status(self) -> int:
        """Once it is closed: its exit status, or minus the signal that ended it."""
        return self._process.returncode

    def begin_game(self) -> None:
        """Renews what it is allowed for each game."""
        self.busy_seconds = 0

    def ask_for_stack(self) -> None:
        """Has a Python bot's host write where it is stuck, and end."""
        if sys.platform != "win32" and IS_POSIX:
            self._process.send_signal(signal.SIGUSR1)

    def kill(self) -> None:
        kill_tree(self._process)

    def close(self, grace: float = 0) -> None:
        """With a `grace`, it sees the end of its input, and has that many seconds to finish."""
        try:
            if grace:
                with suppress(OSError):
                    self.input.close()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(grace)
        finally:
            self.kill()
            self._process.wait()
            self._relay.join(GRACE_SECONDS)
            for pipe in (self.input, self.output):
                with suppress(OSError):
                    pipe.close()

    def _read_errors(self) -> None:
        if errors := self._process.stderr:
            with errors:
                while chunk := os.read(errors.fileno(), 65_536):
                    self._error_tail = (self._error_tail + chunk)[-_ERROR_TAIL_BYTES:]
                    self._on_errors(chunk)

    def _on_errors(self, chunk: bytes) -> None:
        with suppress(OSError, ValueError):
            print(chunk.decode(errors="replace"), end="", file=sys.stderr, flush=True)
