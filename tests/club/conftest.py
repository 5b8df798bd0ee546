import pytest

from tests.club.clubs import Club
from tests.protocol.test_asyncapi import CLUB_TYPES, validator
from tests.server.conftest import peers
from tests.support.servers import Server

__all__ = ["peers"]


@pytest.fixture(scope="module")
def club_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("club"), None, "--club", "The Millers")
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
def club(club_server, peers):
    """Afterwards, every frame that the test was sent is held to the schema."""
    yield (club := Club(club_server, peers))
    for frame in (frame for peer in club.connections for frame in peer.frames if frame["type"] in CLUB_TYPES):
        validator(frame["type"]).validate(frame)
