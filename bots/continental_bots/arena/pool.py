"""Shares a match's games among worker processes, and leaves none of them behind."""

import os
import threading
from collections.abc import Generator, Iterable
from contextlib import ExitStack, suppress
from itertools import islice
from queue import Empty, SimpleQueue

from continental_bots.arena import worker
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Fault, Outcome
from continental_bots.arena.worker import Task, receive, send
from continental_bots.drivers.interpreter import STDERR, start_python
from continental_bots.drivers.processes import GRACE_SECONDS, Child

_WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait


class GameFailure(Exception):
    """A bot spoilt the game numbered `game`. The message is the report, in several lines."""

    def __init__(self, match: Match, game: int, fault: Fault) -> None:
        super().__init__(f"{fault.headline(match, game)}\n{fault.details}".rstrip())
        self.game, self.fault = game, fault


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_match(match: Match, tasks: Iterable[Task], jobs: int | None = None) -> Generator[Outcome, None, None]:
    """Yields the games as they finish; close it if you stop early. Raises `GameFailure` and `BadMatch`.

    A task is taken only when a worker is free, and after the game that freed it has been yielded.
    """
    waiting = iter(tasks)
    replies: SimpleQueue[tuple[Child, Task, Outcome | Fault | BadMatch]] = SimpleQueue()

    def await_reply(child: Child, task: Task) -> None:
        reply: Outcome | Fault | BadMatch = BadMatch(f"the process that played game {task.game + 1} was ended")
        with suppress(EOFError):
            reply = receive(child.output)
        replies.put((child, task, reply))

    def start(child: Child, task: Task) -> None:
        send(child.input, task)
        threading.Thread(target=await_reply, args=[child, task], daemon=True).start()

    with ExitStack() as stack:
        workers = []
        for task in islice(waiting, jobs or cores()):
            workers.append(child := start_python(worker.__name__, output=STDERR))
            stack.callback(child.close)
            send(child.input, match)
            start(child, task)
        busy = len(workers)
        while busy:
            try:
                child, task, reply = replies.get(timeout=_WAKE_SECONDS)
            except Empty:
                continue
            if isinstance(reply, BadMatch):
                raise reply
            if isinstance(reply, Fault):
                raise GameFailure(match, task.game, reply)
            yield reply
            if following := next(waiting, None):
                start(child, following)
            else:
                busy -= 1
                child.input.close()
        for child in workers:  # children that have seen the end of their input may have something to write
            child.close(GRACE_SECONDS * (match.rules.players + 1))
