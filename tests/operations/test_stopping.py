"""However the server ends, it leaves no process behind, no noise, and all of its games."""

import asyncio
import fcntl
import os
import subprocess
import sys
import termios
from signal import SIG_DFL, SIGHUP, SIGKILL, SIGTERM, signal
from unittest.mock import Mock

import psutil
import pytest

from continental_server.app import wiring
from continental_server.club.service import ClubService
from continental_server.runtime.settings import Settings
from tests.support.audit import complaints
from tests.support.deployments import wait_until
from tests.support.processes import all_end
from tests.support.servers import PATIENCE, PatchedServer, Redis, Server


def take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal(SIGHUP, SIG_DFL)  # the tests may be running under nohup


class InTerminal(Server):
    """Runs in the foreground of a terminal of its own."""

    def spawn(self):
        master, terminal = os.openpty()
        self.keyboard = os.fdopen(master, "wb", buffering=0)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                stdin=terminal,
                stdout=log,
                stderr=log,
                env=self.env,
                start_new_session=True,
                preexec_fn=take_terminal,
            )
        os.close(terminal)
        return self

    def end(self, how):
        if how == "ctrl-c":
            self.keyboard.write(b"\x03")
        elif how == "closed terminal":
            os.killpg(self.process.pid, SIGHUP)  # as a shell passes it on
            self.keyboard.close()
        else:
            self.signal({"kill -9": SIGKILL, "sigterm": SIGTERM}[how])
        status = self.process.wait(PATIENCE)
        self.keyboard.close()
        return status


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("how", ["kill -9", "sigterm", "ctrl-c", "closed terminal"])
async def test_nothing_outlives_the_server(launch, peers, how, workers):
    server = launch(InTerminal, None, "--workers", workers)
    player = await peers.hello(server)
    children = family(server.process)
    assert len(children) >= 3

    assert server.end(how) == (-SIGKILL if how == "kill -9" else 0)
    assert await player.closed() == (1006 if how == "kill -9" else 1012)
    assert all_end(children)
    assert complaints(server) == [] and '"warning"' not in server.log.read_text()


def test_ctrl_c_while_workers_start_is_quiet(tmp_path):
    server = InTerminal(tmp_path, None, "--workers", 2).spawn()
    try:
        wait_until(lambda: len(family(server.process)) >= 5)  # Redis, its tether, a tracker and the workers
        children = family(server.process)
        assert server.end("ctrl-c") == 0
    finally:
        server.stop()
    assert all_end(children)
    assert complaints(server) == []


def test_a_temporary_server_goes_with_its_killed_owner(tmp_path):
    script = (
        "from continental_server.app.local import *\nwith temporary_server() as url:\n print(url, flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as owner:
        assert owner.stdout.readline().startswith(b"http://127.0.0.1:") and list(tmp_path.iterdir())
        children = family(owner)
        owner.kill()
        assert owner.stderr.read() == b""
    assert all_end(children)
    assert not list(tmp_path.iterdir())


DEAF_TASK = """
import asyncio
from continental_server.net.node import Node
async def swallow_cancellations(node):
    for _ in range(5):
        try:
            await asyncio.sleep(600)
        except asyncio.CancelledError:
            pass
Node.probe_redis = swallow_cancellations
"""


def test_a_task_that_swallows_its_cancellation_does_not_keep_a_node_from_stopping(launch):
    assert launch(PatchedServer, DEAF_TASK).kill(SIGTERM) == 0


async def test_a_node_that_is_stopped_as_it_starts_closes_its_pool(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(wiring, "ProcessPool", Mock(return_value=(pool := Mock())))
    monkeypatch.setattr(ClubService, "refresh", Mock(side_effect=asyncio.CancelledError))
    with pytest.raises(asyncio.CancelledError):
        async with wiring.running_node(Settings(tmp_path), launch(Redis).url):
            pass
    assert pool.close.called
