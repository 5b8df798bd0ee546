import pytest

from tests.server.peer import Peers
from tests.support.servers import Server


@pytest.fixture
async def peers():
    peers = Peers()
    yield peers
    peers.close()


@pytest.fixture
def limited(launch):
    """Starts a server with its limits on, and these changed."""

    def start(*options, redis=None, **limits):
        return launch(
            Server, redis, *options, *(f"--limit={name}={value}" for name, value in limits.items()), limits=True
        )

    return start
