"""Starts the whole server: the listening socket, Redis, and one node or several."""

import asyncio
import errno
import faulthandler
import gc
import logging
import math
import os
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, TypeVar

import uvloop

from continental_server.app.wiring import prepare_storage, running_node
from continental_server.net.http_server import BACKLOG, HttpServer
from continental_server.net.public_address import own_url
from continental_server.runtime import json_logging, machine, metrics
from continental_server.runtime.garbage import collect_garbage
from continental_server.runtime.processes import on_stop_signal, supervise, when_parent_ends
from continental_server.runtime.settings import Settings, StartupError
from continental_server.runtime.tasks import spawn
from continental_server.store.redis import Unavailable, vet
from continental_server.store.redis.embedded import embedded_redis

TIDYING_SECONDS = 20

_Result = TypeVar("_Result")

logger = logging.getLogger(__name__)


def serve(settings: Settings, on_listening: Callable[[int, str], None]) -> None:
    """Runs until a signal stops it. `on_listening` gets the port and any club's name, once clients may connect."""
    json_logging.configure(settings.log_level)
    on_stop_signal(sys.exit)
    machine.allow_more_open_files()
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(settings.host, settings.port))
        url = settings.redis_url or stack.enter_context(embedded_redis(settings.data_dir))
        _run_loop(vet(url, settings.accept_data_loss))
        port = listener.getsockname()[1]
        on_listening(port, _run_loop(prepare_storage(settings, url, own_url(settings, port))))
        if settings.workers == 1:
            _run_node(settings, url, listener)
        else:
            os.environ[metrics.SHARED_FOLDER_VARIABLE] = stack.enter_context(tempfile.TemporaryDirectory())
            work = partial(_run_worker, settings, url, listener)
            supervise(settings.workers, work, on_exit=metrics.forget_worker, on_stop=listener.close)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise StartupError(f"port {port} is in use: stop what uses it, or choose another with --port") from None
        why = str(getattr(error, "strerror", None) or "it is not a host's name").partition(" (")[0]
        raise StartupError(f"cannot listen on --host {host!r} and --port {port}: {why}") from None


def _run_worker(settings: Settings, url: str, listener: socket.socket) -> None:
    def vanish() -> None:
        """At once, as its parent did: a new server is about to want the port."""
        shutil.rmtree(os.environ[metrics.SHARED_FOLDER_VARIABLE], ignore_errors=True)
        os._exit(1)

    json_logging.configure(settings.log_level)
    when_parent_ends(vanish)
    try:
        _run_node(settings, url, listener)
    except StartupError as error:
        logger.error("%s", error)
        sys.exit(1)


def _run_node(settings: Settings, url: str, listener: socket.socket) -> None:
    async def run() -> None:
        async with running_node(settings, url) as node:
            server = HttpServer(node)
            on_stop_signal(partial(server.handle_exit, signal.SIGTERM, None))
            spawn(collect_garbage(lambda: math.inf if server.should_exit else node.connections))
            if not sys.stderr.isatty():  # a person has the banner
                logger.info("serving on port %s", listener.getsockname()[1])
            await server.serve([listener])
            gc.freeze()  # or Python would go through all that the connections left, as it exits
            # All that was told is stored, so tidying that hangs can be cut short.
            faulthandler.dump_traceback_later(TIDYING_SECONDS, exit=True)

    try:
        _run_loop(run())
    except Unavailable as failure:
        raise StartupError(f"cannot use Redis at {failure}") from None
    faulthandler.cancel_dump_traceback_later()
    on_stop_signal(lambda: None)  # a second one must not cut the tidying short
    logger.info("stopped")


def _run_loop(work: Coroutine[Any, Any, _Result]) -> _Result:
    """A stop signal cancels the work and then exits, as the loop would take an exception for a connection's fault."""
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        loop, stopped = runner.get_loop(), asyncio.Event()
        task = loop.create_task(work)

        def stop() -> None:
            stopped.set()
            loop.call_soon_threadsafe(task.cancel)

        on_stop_signal(stop)
        try:
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)
        finally:
            loop.run_until_complete(_cancel_other_tasks())
            on_stop_signal(sys.exit)
    if stopped.is_set():
        sys.exit()
    return task.result()


async def _cancel_other_tasks() -> None:
    """Again and again, since a library can take a cancellation for a timeout or a failure, and the task go on."""
    while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=0.1)
