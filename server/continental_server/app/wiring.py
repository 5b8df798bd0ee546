"""Puts a node together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from continental_server.net.node import Node
from continental_server.runtime.pool import Background
from continental_server.runtime.settings import Settings
from continental_server.store.redis import connected


@asynccontextmanager
async def running_node(settings: Settings, redis_url: str) -> AsyncIterator[Node]:
    async with connected(redis_url) as redis:
        node = Node(settings, redis, Background())
        node.background.spawn(node.sweep())
        try:
            yield node
        finally:
            node.background.close()
