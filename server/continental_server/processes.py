"""Child processes: none outlives its parent, and a worker that dies is replaced."""

import logging
import multiprocessing
import multiprocessing.connection
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

STOP_SECONDS = 10

logger = logging.getLogger(__name__)


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a child of `multiprocessing`: runs `action` in a thread once the parent is gone, however it went."""
    parent = multiprocessing.parent_process()
    assert parent

    def wait() -> None:
        parent.join()
        action()

    threading.Thread(target=wait, daemon=True).start()


def supervise(count: int, work: Callable[[], None], on_exit: Callable[[int], None]) -> None:
    """Keeps `count` processes at `work` until an exception, such as a signal's, stops them all."""

    def start() -> BaseProcess:
        worker = multiprocessing.get_context("spawn").Process(target=work)
        worker.start()
        return worker

    workers: list[BaseProcess] = []
    try:
        workers.extend(start() for _ in range(count))
        while True:
            multiprocessing.connection.wait([worker.sentinel for worker in workers])
            time.sleep(0.5)  # a worker that cannot start must not spin
            for index, worker in enumerate(workers):
                if worker.pid and not worker.is_alive():
                    logger.error("a worker ended with status %s and is being replaced", worker.exitcode)
                    on_exit(worker.pid)
                    workers[index] = start()
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(STOP_SECONDS)
            worker.kill()
