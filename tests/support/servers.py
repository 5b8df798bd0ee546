"""Real servers and real Redis, as processes on loopback."""

import fcntl
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from signal import SIGCONT, SIGKILL, SIGTERM

import redis

from continental_server.store.redis.embedded import find_binary

PATIENCE = 60
CONTINENTAL = str(Path(sys.executable).with_name("continental"))

_given_out = set()
# A lock on its nth byte reserves port n against the other test processes, until this one ends.
_reservations = Path(tempfile.gettempdir(), f"continental-test-ports-{os.getuid()}").open("ab")  # noqa: SIM115


def free_port():
    """Reserved, and below the range that the kernel hands out, so that it stays free while its server restarts."""
    while True:
        port = random.SystemRandom().randrange(15000, 32000)
        if port not in _given_out:
            with suppress(OSError):
                fcntl.lockf(_reservations, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
                socket.create_server(("127.0.0.1", port)).close()
                _given_out.add(port)
                return port


class Process:
    """Can be started again after `kill`, on the same port and data."""

    def __init__(self, folder, port, command, env=None):
        self.port = port
        self.command = [str(word) for word in command]
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("CONTINENTAL_")} | (env or {})
        self.log = Path(folder) / f"{port}.log"
        self.process = None

    def spawn(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.env
            )
        return self

    def start(self):
        return self.spawn().wait_until_ready()

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE
        while not self.ready():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()[-3000:]
            time.sleep(0.02)
        return self

    def signal(self, number):
        self.process.send_signal(number)

    def kill(self, how=SIGKILL):
        self.signal(how)
        return self.process.wait(PATIENCE)

    def stop(self):
        if self.process:
            self.signal(SIGCONT)
            try:
                self.kill(SIGTERM)
            finally:
                self.process.kill()


class Redis(Process):
    """`options` come after the durable defaults, and so override them."""

    def __init__(self, folder, *options, password=None):
        port = free_port()
        self.dir = Path(folder) / f"redis-{port}"
        self.dir.mkdir()
        self.password = password
        self.url = f"redis://:{password}@127.0.0.1:{port}" if password else f"redis://127.0.0.1:{port}"
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        secret = ["--requirepass", password] if password else []
        where = ["--bind", "127.0.0.1", "--port", port, "--dir", self.dir]
        super().__init__(folder, port, [find_binary(), *where, *durable, *secret, *options])

    def client(self, **options):
        return redis.Redis("127.0.0.1", self.port, password=self.password, retry=None, socket_timeout=5, **options)

    def ready(self):
        with suppress(redis.RedisError), self.client() as client:
            return client.ping()


class Server(Process):
    """With no `redis` (a `Redis` or a URL) it runs its own. Rate limits are off unless `limits` says otherwise."""

    def __init__(self, folder, redis=None, *options, limits=False, env=None):
        port = free_port()
        self.data_dir = Path(folder) / "data"
        self.url = f"http://127.0.0.1:{port}"
        self.ws_url = f"ws://127.0.0.1:{port}/v1/ws"
        store = ["--redis-url", getattr(redis, "url", redis)] if redis else ["--data-dir", self.data_dir]
        rates = [] if limits else ["--rate-limits", "off"]
        super().__init__(folder, port, [CONTINENTAL, "serve", "--port", port, *store, *rates, *options], env)

    def get(self, path, headers=None):
        """The status and the body."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(urllib.request.Request(self.url + path, headers=headers or {}), timeout=PATIENCE) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read()

    def ready(self):
        with suppress(OSError):
            return self.get("/readyz")[0] == 200


class PatchedServer(Server):
    """Runs `patch`, a piece of Python, before the server starts: to put a fault in, or to shorten a long wait."""

    def __init__(self, folder, patch, redis=None, *options, **more):
        super().__init__(folder, redis, *options, **more)
        self.command[:1] = [sys.executable, "-c", f"{patch}\nfrom continental_cli.main import main\nmain()"]
