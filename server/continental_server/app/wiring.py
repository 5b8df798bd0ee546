"""Puts a node together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from continental_server.net.node import Node
from continental_server.runtime.pool import Background
from continental_server.runtime.settings import Settings
from continental_server.store.redis.client import Redis
from continental_server.store.redis.url import Target


@asynccontextmanager
async def running_node(settings: Settings, target: Target) -> AsyncIterator[Node]:
    redis = Redis(target)
    await redis.start()
    node = Node(settings, redis, Background())
    node.background.spawn(node.sweep())
    try:
        yield node
    finally:
        node.background.close()
        redis.close()
