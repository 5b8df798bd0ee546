"""A lock for an operator's commands. To hold it is to be a channel's only subscriber, so it ends with its process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from continental_server.store.redis.client import Redis
from continental_server.store.redis.pubsub import ChannelListener
from continental_server.store.redis.scripts import load_scripts

_SCRIPTS = load_scripts(__file__)


@asynccontextmanager
async def try_lock(redis: Redis, name: bytes) -> AsyncIterator[bool]:
    """Gives whether the lock was had. Two that try in the same instant may both fail."""
    subscription = await redis.subscribe(name, ChannelListener())
    try:
        yield await redis.evaluate(_SCRIPTS["holders"], (name,)) == 1 and subscription.confirmed
    finally:
        redis.unsubscribe(name)


async def is_locked(redis: Redis, name: bytes) -> bool:
    return bool(await redis.evaluate(_SCRIPTS["holders"], (name,)))
