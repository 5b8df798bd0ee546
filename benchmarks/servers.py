"""The servers under test, as child processes on loopback, and what they use. Linux only."""

import ctypes
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import psutil
from redis import Redis

from benchmarks.settings import Failure
from continental_server.store.redis.embedded import embedded_redis

THIS_PROGRAM = (sys.executable, "-c", "from continental_cli.main import main; main()")

_PR_SET_PDEATHSIG = 1


class Usage(NamedTuple):
    server: float
    redis: float

    def since(self, earlier: "Usage") -> "Usage":
        return Usage(self.server - earlier.server, self.redis - earlier.redis)


@dataclass
class Server:
    process: psutil.Process
    port: int
    data_dir: str | None = None
    neighbours: Sequence[psutil.Process] = ()  # other nodes or a Redis, whose use counts as this server's

    @property
    def redis_url(self) -> str:
        return f"unix://{self.data_dir}/redis/redis.sock"

    def cpu_seconds(self) -> Usage:
        return self._add_up(_cpu_seconds)

    def resident_bytes(self) -> Usage:
        return self._add_up(lambda process: process.memory_info().rss)

    def wait_until_idle(self) -> None:
        """A new server goes on starting its helper process after it has begun to listen."""
        for _ in range(200):
            before = self.cpu_seconds()
            time.sleep(0.1)
            runnable = self._add_up(lambda process: process.status() == psutil.STATUS_RUNNING)
            if sum(self.cpu_seconds().since(before)) < 0.005 and not any(runnable):
                return
        raise Failure("the server is busy though it has no clients")

    def _add_up(self, measure: Callable[[psutil.Process], float]) -> Usage:
        server = redis = 0.0
        for process in [self.process, *self.process.children(recursive=True), *self.neighbours]:
            with suppress(psutil.NoSuchProcess):
                if process.name().startswith(("redis", "valkey")):
                    redis += measure(process)
                else:
                    server += measure(process)
        return Usage(server, redis)


def _cpu_seconds(process: psutil.Process) -> float:
    """User and system time of all threads, to the nanosecond, and of the children that have ended."""
    times, clock = process.cpu_times(), ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)):
        raise psutil.NoSuchProcess(process.pid)
    return time.clock_gettime(clock.value) + times.children_user + times.children_system


@contextmanager
def running(command: Sequence[str], environment: Mapping[str, str]) -> Iterator[Server]:
    """Runs a server that prints its address once it listens. It ends with us, however we end."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("CONTINENTAL_")}
    prctl = ctypes.CDLL(None).prctl
    with subprocess.Popen(
        command,
        env={**inherited, **environment},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
    ) as child:
        try:
            assert child.stdout
            address = next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)", line) for line in child.stdout)), None)
            if not address:
                raise Failure(f"the server ended as it started: {' '.join(command)}")
            yield Server(psutil.Process(child.pid), int(address[1]))
        finally:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(20)
            child.kill()


@contextmanager
def running_with_redis(command: Sequence[str], environment: Mapping[str, str]) -> Iterator[Server]:
    """Runs a peer, with a Redis like ours at the path in REDIS_SOCKET."""
    with tempfile.TemporaryDirectory(prefix="continental-") as folder, embedded_redis(Path(folder)) as url:
        with Redis.from_url(url) as redis:
            process = psutil.Process(redis.info("server")["process_id"])
        with running(command, {**environment, "REDIS_SOCKET": unquote(urlsplit(url).path)}) as server:
            server.neighbours = [process]
            yield server


@contextmanager
def continental(
    beside: Server | None = None, environment: Mapping[str, str] | None = None, program: Sequence[str] = THIS_PROGRAM
) -> Iterator[Server]:
    """`continental serve` with its own durable Redis, or as a second node on the Redis of `beside`."""
    with tempfile.TemporaryDirectory(prefix="continental-") as folder:
        command = [*program, "serve", "--port", "0", "--data-dir", folder]
        command += ["--rate-limits", "off", "--log-level", "warning"]
        if beside:
            command += ["--redis-url", beside.redis_url, "--archive", f"{beside.data_dir}/archive"]
        with running(command, environment or {}) as server:
            server.data_dir = beside.data_dir if beside else folder
            yield server


def others_cpu_seconds() -> float:
    """What the machine has spent on all but us and the servers that we have stopped, from some fixed point."""
    machine = psutil.cpu_times()
    return sum(machine) - machine.idle - machine.iowait - sum(os.times()[:4])


def stolen_seconds() -> float:
    """For how long, from some fixed point, the host of a virtual machine has kept its cores from it."""
    return float(psutil.cpu_times().steal)


def fsync_ms() -> float:
    """The median time to sync a short append, on the disk where Redis keeps its files here."""
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(bytes(200))
            began = time.perf_counter()
            os.fdatasync(file)
            times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)
