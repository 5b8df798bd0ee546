from tests.admin.conftest import nodes
from tests.client.conftest import relay
from tests.server.conftest import peers

__all__ = ["nodes", "peers", "relay"]
