"""The table service, with no sockets."""

import asyncio

from continental_protocol.commands import CreateTable, TimingOptions
from continental_server.runtime.settings import Limits, Settings
from continental_server.store.storage import open_storage
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService, new_secret, new_table_id
from continental_table.entries import BotAdded
from continental_table.setup import first_entry
from tests.keeping.games import BRIEFLY, SHORT, copies, indexed, record_of
from tests.server.peer import eventually, metric
from tests.support.deployments import ask
from tests.support.servers import Redis, Server


async def test_an_unattended_table_is_played_to_its_end_through_the_death_of_its_node(launch, tmp_path):
    redis, archive, table = launch(Redis), tmp_path / "archive", new_table_id()
    first = launch(Server, redis, "--archive", archive, *BRIEFLY)
    settings = Settings(tmp_path, redis_url=redis.url, limits=Limits(keep_table_seconds=1))
    setup = first_entry(CreateTable(SHORT, TimingOptions(bot_ms=150), seed=1), new_secret())
    async with open_storage(settings, redis.url) as storage:
        service = TableService(Resources.of(storage, pool=None))
        await service.create(table, setup, *[BotAdded("easy")] * 4, origin="test", unattended=True)

    await eventually(lambda: ask(redis, "XLEN", f"continental:{{{table}}}:log") > 8)
    await asyncio.to_thread(first.kill)
    assert not ask(redis, "EXISTS", "continental:{results}:log")
    second = launch(Server, redis, "--archive", archive, *BRIEFLY)
    await eventually(lambda: copies(archive, table) and not indexed(redis) and metric(second, "tables") == 0)
    assert (await record_of(second, table)).winners and metric(second, "connections") == 0
