"""Shares a match's games among worker processes, and leaves none of them behind."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from itertools import takewhile
from multiprocessing.connection import Pipe, wait

from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Outcome
from continental_bots.arena.worker import Fault
from continental_bots.child import GRACE_SECONDS, kill_group

_STDERR = 2


class GameFailure(Exception):
    """A bot spoilt the game numbered `game`. The message is the report, in several lines."""

    def __init__(self, match: Match, game: int, fault: Fault) -> None:
        where = f"game {game + 1}{f', deal {fault.deal}' if fault.deal else ''}"
        bot = f"{match.specs[match.lineup[fault.player]]} in seat {match.seating(game).index(fault.player)}"
        super().__init__(f"{where}: {bot} {fault.problem}\n{fault.details}".rstrip())
        self.game = game


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_match(match: Match, games: Sequence[int], jobs: int | None = None) -> Generator[Outcome, None, None]:
    """Yields the games as they finish; close it if you stop early. Raises `GameFailure` and `BadMatch`."""
    waiting = iter(games)
    with ExitStack() as stack:
        busy = []
        for _ in range(min(jobs or cores(), len(games))):
            worker = _Process(match)
            stack.callback(worker.kill)
            worker.start(next(waiting))
            busy.append(worker)
        everyone = busy[:]
        while busy:
            ready = wait([worker.connection for worker in busy])
            for worker in [worker for worker in busy if worker.connection in ready]:
                outcome = worker.outcome()
                if (game := next(waiting, None)) is None:
                    worker.connection.close()
                    busy.remove(worker)
                else:
                    worker.start(game)
                yield outcome
        for worker in everyone:
            worker.let_finish()


class _Process:
    """A worker, seen from outside. It has a process group of its own, which its bots' children share."""

    def __init__(self, match: Match) -> None:
        self.match, self.game = match, 0
        self.connection, far_end = Pipe()
        self.note = tempfile.TemporaryFile()  # noqa: SIM115
        descriptors = far_end.fileno(), self.note.fileno()
        program = "from continental_bots.arena.worker import main; main()"
        with far_end:
            # -P keeps a file such as ./random.py from standing in for a module that the worker needs.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", program, *map(str, descriptors)],
                stdout=_STDERR,
                pass_fds=descriptors,
                start_new_session=True,
                env=os.environ | {"PYTHONHASHSEED": "0"},  # a bot that loops over a set must repeat too
            )
        self.connection.send(match)

    def start(self, game: int) -> None:
        self.game = game
        with suppress(ConnectionError):  # `outcome` will say why
            self.connection.send(game)

    def outcome(self) -> Outcome:
        try:
            reply: Outcome | Fault | BadMatch = self.connection.recv()
        except (EOFError, ConnectionError):
            reply = self._cause_of_death()
        if isinstance(reply, BadMatch):
            raise reply
        if isinstance(reply, Fault):
            raise GameFailure(self.match, self.game, reply)
        return reply

    def let_finish(self) -> None:
        """Children that have seen the end of their input may have something to write."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(GRACE_SECONDS * (self.match.rules.players + 1))

    def kill(self) -> None:
        kill_group(self.process)
        self.process.wait()
        self.connection.close()
        self.note.close()

    def _cause_of_death(self) -> Fault:
        status = self.process.wait()
        self.note.seek(0)
        note = self.note.read().decode(errors="replace")
        if status == -signal.SIGALRM and " in _import\n" in note:
            problem = "hung while it was imported"
        elif status == -signal.SIGALRM:
            problem = f"hung: it gave no answer in {self.match.timeout:g} s"
        elif status < 0:
            problem = f"crashed the interpreter: {signal.strsignal(-status)}"
        else:
            problem = f"ended the interpreter with status {status}"
        return Fault(int(note[:1] or 0), problem, _as_traceback(note))


def _as_traceback(dump: str) -> str:
    """The bot's part of a stack that `faulthandler` wrote, in Python's usual order and with its source."""
    found = re.findall(r'File "(.*)", line (\d+) in (.*)', dump)
    frames = [traceback.FrameSummary(file, int(line), name) for file, line, name in found]
    own = list(takewhile(lambda frame: frame.name not in ("_guarded", "_import"), frames))
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(own[::-1])]) if own else ""
