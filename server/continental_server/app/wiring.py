"""Puts a node together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from continental_server.app.daily_backups import CHECK_SECONDS, DailyBackups
from continental_server.club import members
from continental_server.club.service import REFRESH_SECONDS, SEEN_SECONDS
from continental_server.league.restored import stop_exposed_contests
from continental_server.net.node import FORGET_SECONDS, PROBE_SECONDS, Node
from continental_server.net.sign_ins import POLL_SECONDS
from continental_server.runtime import faults
from continental_server.runtime.pool import ProcessPool
from continental_server.runtime.settings import Settings, StartupError
from continental_server.runtime.tasks import repeat, spawn
from continental_server.store.capacity import MEASURE_SECONDS
from continental_server.store.heartbeat import BEAT_SECONDS
from continental_server.store.redis import Unavailable
from continental_server.store.server_note import leave_note
from continental_server.store.storage import open_storage
from continental_server.tables import takeover
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService
from continental_server.tables.sweeper import Sweeper

LAST_WORDS_SECONDS = 1


async def prepare_storage(settings: Settings, redis_url: str, own_url: str) -> str:
    """Once for a server, before any of its nodes runs. Gives the name of the club, if it is one."""
    try:
        async with open_storage(settings, redis_url) as storage:
            await takeover.prepare(storage, shared=settings.redis_url is not None)
            await leave_note(storage, settings)
            await stop_exposed_contests(storage)
            return await members.close(storage, settings.club, own_url)
    except Unavailable as failure:
        raise StartupError(f"cannot make Redis ready: {failure}") from None


@asynccontextmanager
async def running_node(settings: Settings, redis_url: str) -> AsyncIterator[Node]:
    faults.guard_loop(asyncio.get_running_loop())
    async with open_storage(settings, redis_url) as storage, AsyncExitStack() as stack:
        resources = Resources.of(storage, stack.enter_context(closing(ProcessPool())))
        tables = TableService(resources)
        node = Node(settings, resources, tables)
        await node.club.refresh()
        background = [
            repeat(node.budgets.forget_unused, FORGET_SECONDS),
            repeat(node.probe_redis, PROBE_SECONDS),
            repeat(node.sign_ins.check_changed, POLL_SECONDS),
            repeat(tables.abandon_unreachable, 1),
            repeat(storage.capacity.measure, MEASURE_SECONDS),
            repeat(lambda: storage.heartbeat.tick(in_use=node.connections > 0), BEAT_SECONDS),
            repeat(node.club.refresh, REFRESH_SECONDS),
            repeat(node.club.note_who_is_online, SEEN_SECONDS),
            repeat(DailyBackups(settings, storage).check, CHECK_SECONDS),
            resources.leases.run(),
            Sweeper(resources, tables).run(),
            node.league.run(),
        ]
        tasks = list(map(spawn, background))
        try:
            yield node
        finally:
            for task in tasks:
                task.cancel()
            with suppress(TimeoutError):  # answered only after all that the rooms sent as they closed
                await asyncio.wait_for(storage.redis.ready(), LAST_WORDS_SECONDS)
