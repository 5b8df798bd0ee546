"""Orders of events that are too narrow to meet by chance, so the parts of a node are driven one by one."""

import asyncio
import os
import shutil
import threading
from collections import Counter
from contextlib import asynccontextmanager, suppress

import pytest

from continental_server.app.admin.access import Admin
from continental_server.app.admin.erasing import Erasure
from continental_server.runtime import faults
from continental_server.runtime.settings import Limits, Settings
from continental_server.store import archive as archive_module
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.jobs import JobKind
from continental_server.store.results import Renaming, Result
from continental_server.store.segments import PackedLog
from continental_server.store.storage import open_storage
from continental_server.tables import takeover
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService, new_table_id
from continental_server.tables.sweeper import Sweeper
from continental_server.tables.takeover import layout_1
from continental_table.entries import Tick
from continental_table.formats.log import encode_entry
from tests.admin.traces import traces
from tests.keeping.games import SHORT, copies, indexed
from tests.server.peer import eventually, soon
from tests.support.deployments import ask
from tests.support.games import LoggedTable, random_game
from tests.support.servers import Redis


@pytest.fixture
def redis(launch):
    return launch(Redis)


@pytest.fixture
async def storage(redis, tmp_path):
    settings = Settings(tmp_path, redis_url=redis.url, archive=str(tmp_path / "archive"), limits=Limits())
    async with open_storage(settings, redis.url) as storage:
        await takeover.prepare(storage)
        storage.jobs.lease_seconds = 0.4
        yield storage


@pytest.fixture
def resources(storage):
    return Resources.of(storage, pool=None)


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()


def sweeping(resources):
    return running(Sweeper(resources, TableService(resources)).run())


async def finished_log(storage):
    """The log of a game that has just ended, and its table."""
    log = storage.tables.log(new_table_id())
    await storage.jobs.lease(log.table_id)
    for number, (at, entry) in enumerate(random_game(1, rules=SHORT).log):
        await storage.redis.call("XADD", log.key, f"{at}-{number}", *encode_entry(entry))
    stored = await storage.tables.find(log.table_id)
    return log, refold(log.table_id, stored.segment)[0], stored.last_id


async def invitation(storage, unattended=False):
    log = storage.tables.log(new_table_id())
    await log.create([LoggedTable().table.setup], "", unattended)
    return log


async def test_a_result_that_a_failover_loses_after_settling_is_entered_again(redis, storage, resources):
    log, table, last_id = await finished_log(storage)
    resources.settler.game_ended(table, last_id, ended_here=True)
    await eventually(lambda: ask(redis, "HEXISTS", log.key_of("facts"), "finished"))
    await storage.results.remove(table.id)
    async with sweeping(resources):
        await eventually(lambda: not indexed(redis))
    assert await storage.results.count() == 1


async def test_two_nodes_that_settle_at_once_archive_one_copy(storage, resources):
    log, table, last_id = await finished_log(storage)
    late_tick = await storage.redis.call("XADD", log.key, "*", *encode_entry(Tick()))
    await asyncio.gather(resources.settler.settle(table, last_id), resources.settler.settle(table, late_tick))
    assert len(copies(storage.archive.folder, table.id)) == 1


async def test_a_slow_nodes_takeover_does_not_keep_an_archived_game_in_redis(redis, storage, resources):
    log, table, last_id = await finished_log(storage)
    await resources.settler.settle(table, last_id)
    await layout_1.persist(storage, log.table_id)
    assert ask(redis, "TTL", log.key_of("archive")) > 0


async def test_an_unattended_table_is_resumed_though_redis_still_counts_its_dead_node(redis, storage, resources):
    log = await invitation(storage, unattended=True)
    await storage.jobs.lease(log.table_id)
    with redis.client() as client, client.pubsub() as ghost:
        ghost.ssubscribe(log.key)
        await eventually(lambda: ask(redis, "PUBSUB", "SHARDNUMSUB", log.key)[1] == 1)
        async with sweeping(resources):
            await eventually(lambda: ask(redis, "PUBSUB", "SHARDNUMSUB", log.key)[1] == 2)


async def test_a_table_whose_lease_runs_out_before_it_is_made_stays_in_the_index(redis, storage, resources):
    log, never_made = storage.tables.log(new_table_id()), new_table_id()
    find = storage.tables.find

    async def make_just_after_looking(table_id):
        try:
            return await find(table_id)
        finally:
            await log.create([LoggedTable().table.setup], "", unattended=False)

    storage.tables.find = make_just_after_looking
    await storage.jobs.put(log.table_id, JobKind.RUNNING, 0)
    async with sweeping(resources):
        await eventually(lambda: ask(redis, "KEYS", "*:waiting"))
        await storage.jobs.lease(never_made)
        await eventually(lambda: indexed(redis) == [log.table_id])


async def test_a_table_that_is_unattended_is_not_evicted(storage):
    log = await invitation(storage, unattended=True)
    last_id = (await storage.tables.find(log.table_id)).last_id
    assert not await log.evict(last_id, archived=False)


async def test_a_short_visit_counts_though_the_index_was_away(redis, storage, resources):
    await storage.jobs.put(table_id := new_table_id(), JobKind.WAITING)
    ask(redis, "CONFIG", "SET", "min-replicas-to-write", 1)
    async with running(resources.leases.run()):
        resources.leases.take(table_id)
        await eventually(lambda: "NOREPLICAS" in ask(redis, "INFO", "errorstats"))
        ask(redis, "CONFIG", "SET", "min-replicas-to-write", 0)
        await eventually(lambda: ask(redis, "KEYS", "*:running"))


async def test_damaged_games_do_not_make_the_sweeper_spin_when_memory_is_short(storage, resources, monkeypatch):
    reports = Counter()
    monkeypatch.setattr(faults, "report", lambda where, _: reports.update([where]))
    storage.jobs.lease_seconds, storage.capacity.memory_share = 4, 1
    for table_id in (tables := [new_table_id() for _ in range(40)]):
        await storage.redis.call("XADD", storage.tables.log(table_id).key, "*", *encode_entry(Tick()))
        await storage.jobs.put(table_id, JobKind.IDLE, 0)
    began = asyncio.get_running_loop().time()
    async with sweeping(resources):
        await asyncio.sleep(1.2)
    assert 0 < reports["table"] <= len(tables) * (1 + asyncio.get_running_loop().time() - began)


async def test_a_game_written_as_the_disk_is_unmounted_does_not_count_as_archived(storage, tmp_path, monkeypatch):
    write = storage.archive.objects.write

    def unmount_and_write(*arguments):
        storage.archive.folder.rename(tmp_path / "unmounted")
        write(*arguments)

    monkeypatch.setattr(storage.archive.objects, "write", unmount_and_write)
    with pytest.raises(ArchiveUnavailable):
        await storage.archive.put(new_table_id(), b"1-0", PackedLog(b"", b""))


async def test_an_archive_that_hangs_holds_up_neither_new_tables_nor_the_sweeper(storage, monkeypatch):
    def hang(*_):
        mounted_again.wait()
        raise OSError

    mounted_again = threading.Event()
    monkeypatch.setattr(archive_module, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(type(storage.archive.folder), "read_bytes", hang)
    monkeypatch.setattr(shutil, "disk_usage", hang)
    try:
        await asyncio.gather(*(storage.archive.check() for _ in range(os.cpu_count() + 4)), return_exceptions=True)
        monkeypatch.setattr(archive_module, "PATIENCE_SECONDS", 600)
        await soon(storage.capacity.admit_table(1))
        with suppress(ArchiveUnavailable):
            await soon(storage.archive.put(new_table_id(), b"1-0", PackedLog(b"", b"")))
        assert await soon(asyncio.to_thread(int, 1))
    finally:
        mounted_again.set()
        monkeypatch.undo()
    await storage.archive.check()
    await storage.archive.put(new_table_id(), b"1-0", PackedLog(b"", b""))


async def remove_it(storage, resources, table, how):
    """As an operator would, while a node holds the table in its memory."""
    service = TableService(resources)
    if how == "delete":
        await service.delete(table.id)
    else:
        await Erasure(Admin(None, storage, service), table.players[0].player).run()


@pytest.mark.parametrize("how", ["delete", "erase"])
@pytest.mark.parametrize("step", ["results.add", "archive.put"])
async def test_a_game_that_is_removed_as_it_is_settled_leaves_nothing(storage, resources, monkeypatch, how, step):
    log, table, last_id = await finished_log(storage)
    store, method = getattr(storage, step.partition(".")[0]), step.partition(".")[2]

    async def overtaken(*arguments):
        monkeypatch.undo()
        await remove_it(storage, resources, table, how)
        return await getattr(store, method)(*arguments)

    monkeypatch.setattr(store, method, overtaken)
    await resources.settler.settle(table, last_id)
    assert not copies(storage.archive.folder, table.id)
    if how == "delete":
        assert not await storage.results.find([table.id])
        return
    stored = await storage.tables.find(table.id)
    await resources.settler.settle(refold(table.id, stored.segment)[0], stored.last_id)
    assert (await storage.results.find([table.id]))[0].names[0] == "Former player"
    assert await storage.archive.get(table.id, (await log.probe()).archived)
    assert not traces(storage.archive.folder, table.players[0].name)


@pytest.mark.parametrize("change", ["add", "remove"])
async def test_results_that_come_and_go_while_names_are_changed_are_kept_as_they_should(storage, monkeypatch, change):
    results, evaluate = storage.results, storage.redis.evaluate
    first, second, late = (Result(new_table_id(), 1, ["a"], ["Ada"], [0], [0]) for _ in range(3))
    for result in (first, second):
        await results.add(result)

    async def interrupted(*arguments):
        monkeypatch.undo()
        await (results.add(late) if change == "add" else results.remove(first.table))
        return await evaluate(*arguments)

    monkeypatch.setattr(storage.redis, "evaluate", interrupted)
    await results.rename({second.table: Renaming(0, "Other")})
    second.names = ["Other"]
    expected = [late, second, first] if change == "add" else [second]
    assert [result async for result in results.newest_first()] == expected
    assert await results.find([second.table]) == [second]
