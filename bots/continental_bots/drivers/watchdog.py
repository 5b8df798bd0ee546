"""Tells why a process that ran bots' code died. A bot may hang or crash where no Python handler can run.

The process keeps a crash file. Its first byte is the seat whose code is running, and on a hang or a fatal
signal the interpreter adds the stack before the process ends.
"""

import faulthandler
import mmap
import os
import re
import signal
import traceback
from contextlib import suppress
from itertools import takewhile
from time import monotonic

from continental_bots.bot import BotFailure

LOAD_SECONDS = 60
_SLACK_SECONDS = 0.05
_ENTRANCES = ("_guarded", "import_source")  # the kit's functions that call a bot's code


class Watchdog:
    """Ends this process if a bot's code outstays its time. A process can have only one."""

    def __init__(self, crash_file: str) -> None:
        self._file = open(crash_file, "a+b", buffering=0)  # noqa: SIM115
        self._seat = mmap.mmap(self._file.fileno(), 1)
        self._fires_at: float | None = None
        faulthandler.enable(self._file, all_threads=False)
        # The parent has it open too. Where an open file can be removed, not even `kill -9` now leaves it behind.
        with suppress(OSError):
            os.unlink(crash_file)

    def watch(self, seconds: float | None, seat: int = 0) -> None:
        """Gives the code that runs next this long, or with None for ever."""
        self._seat[0] = seat
        if not seconds:
            faulthandler.cancel_dump_traceback_later()
            self._fires_at = None
            return
        due = monotonic() + seconds
        # Setting the timer starts a thread, which costs more than most moves do.
        if self._fires_at is None or not due <= self._fires_at <= due + _SLACK_SECONDS:
            faulthandler.dump_traceback_later(seconds + _SLACK_SECONDS, file=self._file, exit=True)
            self._fires_at = due + _SLACK_SECONDS


class LoadFailure(BotFailure):
    """A bot did not get as far as its first frame."""


def hung(timeout: float | None, details: str = "") -> BotFailure:
    return BotFailure(f"hung: it gave no answer in {timeout or 0:g} s", details)


def cause_of_death(crash_file: bytes, status: int, timeout: float | None) -> tuple[int, BotFailure]:
    """The seat whose code was running, and what it did."""
    seat, dump = crash_file[0], crash_file[1:].decode(errors="replace")
    stack = dump.rpartition("(most recent call first)")[2]  # the main thread comes last
    details = _as_traceback(stack)
    if "Timeout (" in dump:
        is_loading = " in import_source" in stack
        return seat, LoadFailure("hung while it was imported", details) if is_loading else hung(timeout, details)
    if status < 0:
        return seat, BotFailure(f"crashed the interpreter: {signal.strsignal(-status)}", details)
    return seat, BotFailure(f"ended the interpreter with status {status}", details)


def _as_traceback(stack: str) -> str:
    """The bot's part of a stack that `faulthandler` wrote, in Python's usual order and with its source."""
    found = re.findall(r'File "(.*)", line (\d+) in (\S*)', stack)
    frames = [traceback.FrameSummary(file, int(line), name) for file, line, name in found]
    own = list(takewhile(lambda frame: frame.name not in _ENTRANCES, frames))
    if not own or len(own) == len(frames):
        return ""
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(own[::-1])])
