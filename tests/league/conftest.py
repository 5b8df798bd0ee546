from contextlib import ExitStack

import pytest

from tests.admin.commands import Operator
from tests.league.members import QUICK, Members
from tests.server.conftest import peers
from tests.support.servers import PatchedServer, Redis

__all__ = ["peers"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """An operator, and two nodes with their limits on, whose ladder games have one deal and whose waits are short."""
    folder = tmp_path_factory.mktemp("league")
    with ExitStack() as stack:
        stack.callback((redis := Redis(folder)).stop)
        redis.start()
        options = ("--archive", folder / "archive", "--trusted-proxy", "127.0.0.1")
        nodes = [PatchedServer(folder, QUICK, redis, *options, limits=True) for _ in range(2)]
        for node in nodes:
            stack.callback(node.spawn().stop)
        operator = Operator("--redis-url", redis.url, "--archive", folder / "archive")
        yield operator, [node.wait_until_ready() for node in nodes], redis
    assert not [line for node in nodes for line in node.log.read_text().splitlines() if "server failed" in line]


@pytest.fixture
def admin(site):
    return site[0]


@pytest.fixture
def node(site):
    return site[1][0]


@pytest.fixture
def members(site, peers):
    return Members(site[1], peers)
