from contextlib import ExitStack

import pytest

from tests.admin.commands import Operator
from tests.server.conftest import peers
from tests.support.servers import Redis, Server

__all__ = ["peers"]


@pytest.fixture
def admin(server):
    return Operator("--data-dir", server.data_dir)


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """An operator, and two nodes on one Redis and one archive."""
    folder = tmp_path_factory.mktemp("nodes")
    with ExitStack() as stack:
        stack.callback((redis := Redis(folder)).stop)
        servers = [Server(folder, redis.start() if n == 0 else redis, "--archive", folder / "archive") for n in (0, 1)]
        for server in servers:
            stack.callback(server.spawn().stop)
        ready = [server.wait_until_ready() for server in servers]
        yield Operator("--redis-url", redis.url, "--archive", folder / "archive"), redis, *ready
