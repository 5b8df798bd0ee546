"""Puts a node together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from continental_server.net.node import Node
from continental_server.runtime import faults
from continental_server.runtime.pool import ProcessPool
from continental_server.runtime.settings import Settings, StartupError
from continental_server.runtime.tasks import spawn
from continental_server.store.redis import Unavailable
from continental_server.store.storage import open_storage
from continental_server.tables import takeover
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService
from continental_server.tables.sweeper import Sweeper

LAST_WORDS_SECONDS = 1


async def prepare_storage(settings: Settings, redis_url: str) -> None:
    """Once for a server, before any of its nodes runs."""
    try:
        async with open_storage(settings, redis_url) as storage:
            await takeover.prepare(storage)
    except Unavailable as failure:
        raise StartupError(f"cannot make Redis ready: {failure}") from None


@asynccontextmanager
async def running_node(settings: Settings, redis_url: str) -> AsyncIterator[Node]:
    faults.guard_loop(asyncio.get_running_loop())
    async with open_storage(settings, redis_url) as storage:
        resources = Resources.of(storage, ProcessPool())
        tables = TableService(resources)
        node = Node(settings, resources, tables)
        chores = [
            spawn(node.keep_forgetting()),
            spawn(node.keep_probing()),
            spawn(node.sign_ins.keep_checking()),
            spawn(tables.keep_checking_storage()),
            spawn(node.league.run()),
            spawn(storage.capacity.keep_measuring()),
            spawn(storage.presence.keep_beating()),
            spawn(resources.leases.keep_renewing()),
            spawn(Sweeper(resources, tables).keep_sweeping()),
        ]
        try:
            yield node
        finally:
            for chore in chores:
                chore.cancel()
            resources.pool.close()
            with suppress(TimeoutError):  # answered only after all that the rooms sent as they closed
                await asyncio.wait_for(storage.redis.ready(), LAST_WORDS_SECONDS)
