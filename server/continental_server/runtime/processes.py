"""Signals and child processes: no child outlives its parent, and a worker that dies is replaced."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.process import BaseProcess

STOP_SECONDS = 10
_QUIET_TRACKER = "ignore::UserWarning:multiprocessing.resource_tracker"

logger = logging.getLogger(__name__)


def on_stop_signal(action: Callable[[], object]) -> None:
    """For Ctrl-C, SIGTERM and a closed terminal. `action` runs between any two instructions of the main thread."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as it is under `nohup`
            signal.signal(number, lambda *_: action())


class _Worker(SpawnProcess):
    """Deaf from its first instruction to what a terminal sends its whole group: the parent decides when it stops."""

    def start(self) -> None:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
        try:
            super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Context(SpawnContext):
    Process = _Worker


def child_context() -> SpawnContext:
    """For `multiprocessing` and `concurrent.futures`."""
    # The tracker's job is to tidy up after a `kill -9` or a closed terminal. It need not warn that it did.
    filters = os.environ.get("PYTHONWARNINGS", "").split(",")
    os.environ["PYTHONWARNINGS"] = ",".join(dict.fromkeys(filter(None, [*filters, _QUIET_TRACKER])))
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return _Context()


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a child of `multiprocessing`: runs `action` in a thread once the parent is gone, however it went."""
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        action()

    threading.Thread(target=watch, daemon=True).start()


def supervise(
    count: int, work: Callable[[], None], on_exit: Callable[[int], None], on_stop: Callable[[], None]
) -> None:
    """Keeps `count` processes at `work` until a signal stops them all."""
    context = child_context()
    stop_heard, stop_said = context.Pipe(duplex=False)
    on_stop_signal(lambda: stop_said.send(None))

    def start() -> BaseProcess:
        worker = context.Process(target=work)
        worker.start()
        return worker

    workers: list[BaseProcess] = []
    try:
        workers.extend(start() for _ in range(count))
        while stop_heard not in wait([stop_heard, *(worker.sentinel for worker in workers)]):
            if stop_heard.poll(0.5):  # a worker that cannot start must not spin
                break
            for index, worker in enumerate(workers):
                if worker.pid and not worker.is_alive():
                    logger.error("a worker ended with status %s and is being replaced", worker.exitcode)
                    on_exit(worker.pid)
                    workers[index] = start()
    finally:
        on_stop()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(STOP_SECONDS)
            worker.kill()
