import pytest

from tests.client.relay import relayed


@pytest.fixture
async def relay(server):
    async with relayed(server) as relay:
        yield relay
