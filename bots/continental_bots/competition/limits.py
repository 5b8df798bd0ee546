"""What one entry may use, with all its processes together, and the child process that is held to it."""

import json
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

import psutil

from continental_bots.drivers.processes import Child

_CHECK_SECONDS = 0.1
_SPARE_CPU_SECONDS = 3.0
_IDLE_CPU_SHARE = 0.1


@dataclass(frozen=True)
class SandboxLimits:
    """`tasks` are processes and threads. `disk_mib` and `files` hold for `/tmp`, and again for `/dev/shm`."""

    memory_mib: int = 1024
    tasks: int = 64
    disk_mib: int = 64
    files: int = 10_000
    open_files: int = 256
    output_kib: int = 1024


class _Usage(NamedTuple):
    memory_bytes: int
    cpu_seconds: float
    files: int


class LimitedChild(Child):
    """A sandbox, which is ended when it breaks a limit. The kernel's own limits hold for each process alone.

    bubblewrap writes to the descriptor `info`, which this takes over, once the sandbox has its first process.
    """

    is_trusted = False

    def __init__(
        self, command: Sequence[str], info: int, limits: SandboxLimits, own_group: bool, **options: Any
    ) -> None:
        self._limits, self._output_bytes, self._first_pid = limits, 0, 0
        self._ended = threading.Event()
        super().__init__(command, own_group, **options)
        threading.Thread(target=self._watch, args=[info], daemon=True).start()

    def begin_game(self) -> None:
        super().begin_game()
        self._output_bytes = 0

    def ask_for_stack(self) -> None:
        with suppress(psutil.Error, ValueError):
            if sys.platform == "linux" and self._first_pid:
                min(psutil.Process(self._first_pid).children(), key=psutil.Process.create_time).send_signal(
                    signal.SIGUSR1
                )

    def kill(self) -> None:
        self._ended.set()
        super().kill()

    def _on_errors(self, chunk: bytes) -> None:
        """They are not shown, since they could steer the organiser's terminal."""
        self._output_bytes += len(chunk)
        if self._output_bytes > self._limits.output_kib * 1024:
            self._end_for(f"printed over {self._limits.output_kib:,} KiB in one game")

    def _end_for(self, breach: str) -> None:
        if not self._ended.is_set():
            self.breach = breach
            self.kill()

    def _watch(self, info: int) -> None:
        with open(info, "rb", buffering=0) as file:
            text = b""
            while not text.rstrip().endswith(b"}"):
                if not (more := file.read(4096)):
                    return  # it could not be made, and has said why
                text += more
        self._first_pid, limits = json.loads(text)["child-pid"], self._limits
        spare, earned, spent = _SPARE_CPU_SECONDS, self._earned_cpu(), 0.0
        while not self._ended.wait(_CHECK_SECONDS):
            if not (usage := _measure(f"/proc/{self._first_pid}/root")):
                continue
            earned, before = self._earned_cpu(), earned
            spare = min(_SPARE_CPU_SECONDS, spare + earned - before - max(0, usage.cpu_seconds - spent))
            spent = usage.cpu_seconds
            if usage.memory_bytes > limits.memory_mib * 2**20:
                self._end_for(f"used over {limits.memory_mib:,} MiB of memory")
            elif usage.files > limits.files:
                self._end_for(f"made over {limits.files:,} files")
            elif spare < 0:
                self._end_for("used more than one core, or went on working when it was not asked for a move")

    def _earned_cpu(self) -> float:
        """One core while the entry is asked for a move, and a little in between."""
        now, since = monotonic(), self.busy_since
        return self.all_busy_seconds + (now - since if since else 0) + _IDLE_CPU_SHARE * now


def _measure(root: str) -> _Usage | None:
    """Reads the sandbox's own `/proc`, which lists its processes alone. None before it is set up, or after its end."""
    if sys.platform != "linux":
        return None
    try:
        if os.stat(f"{root}/proc").st_dev == os.stat("/proc").st_dev:
            return None
        pids = [name for name in os.listdir(f"{root}/proc") if name.isdecimal()]
        disks = [os.statvfs(f"{root}/{folder}") for folder in ("tmp", "dev/shm")]
    except OSError:
        return None
    pages = ticks = 0
    for pid in pids:
        with suppress(OSError, IndexError):
            fields = _status(f"{root}/proc/{pid}")
            ticks += sum(map(int, fields[11:15]))  # its own, and those of its children that have ended
            if fields[0] == b"Z":  # other threads may have outlived the first
                fields = _status(f"{root}/proc/{pid}/task/{os.listdir(f'{root}/proc/{pid}/task')[-1]}")
            pages += int(fields[21])
    files = max(disk.f_files - disk.f_ffree for disk in disks)
    return _Usage(pages * os.sysconf("SC_PAGE_SIZE"), ticks / os.sysconf("SC_CLK_TCK"), files)


def _status(process: str) -> list[bytes]:
    """The fields of its `stat` that follow its name."""
    with open(f"{process}/stat", "rb", buffering=0) as file:
        return file.read(4096).rpartition(b")")[2].split()
