"""Shares a match's games among worker processes, and leaves none of them behind."""

import os
import tempfile
import threading
from collections.abc import Generator, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue

from continental_bots.arena import worker
from continental_bots.arena.forfeits import read_moves
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Fault, Outcome
from continental_bots.arena.worker import Task
from continental_bots.drivers.processes import GRACE_SECONDS
from continental_bots.drivers.python_process import STDERR, PythonProcess
from continental_bots.drivers.watchdog import LoadFailure

_WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait


class GameFailure(Exception):
    """A bot spoilt the game numbered `game`. The message is the report, in several lines."""

    def __init__(self, match: Match, game: int, fault: Fault) -> None:
        super().__init__(f"{fault.headline(match, game)}\n{fault.details}".rstrip())
        self.game, self.fault = game, fault


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_match(match: Match, games: Iterable[int], jobs: int | None = None) -> Generator[Outcome, None, None]:
    """Yields the games as they finish; close it if you stop early. Raises `GameFailure` and `BadMatch`."""
    waiting = iter(games)
    replies: SimpleQueue[tuple[_Slot, Outcome | Fault | BadMatch | None]] = SimpleQueue()
    unloadable: dict[int, Fault] = {}

    def task_for(game: int) -> Task:
        seating = match.seating(game)
        return Task(game, [replace(unloadable[bot], seat=seating.index(bot)) for bot in unloadable if bot in seating])

    with tempfile.TemporaryDirectory(prefix="continental-", ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        slots = []
        for game in islice(waiting, jobs or cores()):
            slots.append(slot := _Slot(match, Path(folder, str(game)), replies))
            stack.callback(slot.close)
            slot.start(Task(game))
        busy = len(slots)
        while busy:
            try:
                slot, reply = replies.get(timeout=_WAKE_SECONDS)
            except Empty:
                continue
            reply = reply or slot.bury()
            if isinstance(reply, BadMatch):
                raise reply
            if isinstance(reply, Fault):
                if not (match.keep_going or match.save):
                    raise GameFailure(match, slot.task.game, reply)
                if reply.is_lasting and match.keep_going:
                    unloadable[reply.bot] = reply
                slot.go_on_after(reply)
                continue
            if reply.faults and not match.keep_going:  # it was played out only to be saved
                raise GameFailure(match, reply.game, reply.faults[0])
            if (following := next(waiting, None)) is None:
                busy -= 1
            else:
                slot.start(task_for(following))
            yield reply
        for slot in slots:
            slot.hang_up()
        for slot in slots:  # children that have seen the end of their input may have something to write
            slot.close(GRACE_SECONDS * (match.rules.players + 1))


class _Slot:
    """Plays one game at a time, on a worker that is replaced if a bot takes it down.

    Each of the worker's replies is put in `replies`, and None when it has died. The worker has a process group of
    its own, which its bots' children share.
    """

    def __init__(
        self, match: Match, moves_file: Path, replies: SimpleQueue[tuple["_Slot", Outcome | Fault | BadMatch | None]]
    ) -> None:
        self.task = Task(0)
        self._match, self._moves_file, self._replies = match, moves_file, replies
        self._process: PythonProcess | None = None

    def start(self, task: Task) -> None:
        self.task = task
        if not self._process:
            self._process = PythonProcess(worker.__name__, output=STDERR)
            self._process.send((self._match, self._moves_file if self._match.keep_going or self._match.save else None))
        self._moves_file.write_bytes(b"")
        self._process.send(task)
        threading.Thread(target=self._await_reply, args=[self._process], daemon=True).start()

    def go_on_after(self, fault: Fault) -> None:
        """Has the game played to its end without the bot."""
        task = self.task
        if any(earlier.bot == fault.bot for earlier in task.faults):  # no code of that bot's was running
            raise GameFailure(self._match, task.game, fault)
        moves = max(task.moves, read_moves(self._moves_file), key=len)
        self.start(Task(task.game, [*task.faults, replace(fault, moves=len(moves))], moves))

    def bury(self) -> Fault:
        """Clears up after a worker that has died, and tells whose fault it was."""
        assert self._process
        seat, failure = self._process.cause_of_death(self._match.timeout)
        self.close()
        bot = self._match.seating(self.task.game)[seat]
        return Fault(bot, seat, failure.problem, failure.details, is_lasting=isinstance(failure, LoadFailure))

    def hang_up(self) -> None:
        if self._process:
            self._process.hang_up()

    def close(self, grace: float = 0) -> None:
        if self._process:
            self._process.close(grace)
            self._process = None

    def _await_reply(self, process: PythonProcess) -> None:
        reply = None
        with suppress(EOFError):
            reply = process.receive()
        self._replies.put((self, reply))
