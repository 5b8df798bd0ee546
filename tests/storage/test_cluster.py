import asyncio
from contextlib import suppress

import pytest
from redis import ConnectionError

from continental_server.runtime.settings import Settings
from continental_server.store import redis as store
from continental_server.store import scans
from continental_server.store.storage import open_storage
from tests.server.peer import eventually
from tests.storage.test_client import APPEND, Heard, run
from tests.storage.test_vetting import OLD_RULE, refusal
from tests.support.audit import complaints, game_in_play
from tests.support.deployments import Cluster, ask
from tests.support.servers import Server


@pytest.fixture
def cluster(launch):
    return Cluster(launch)


@pytest.fixture
def nodes(launch, cluster):
    nodes = [launch(Server, cluster.url), launch(Server, cluster.masters[2].url)]
    yield nodes
    assert not complaints(nodes[0]) + complaints(nodes[1])


def slot_of(cluster, table):
    return ask(cluster.masters[0], "CLUSTER", "KEYSLOT", f"{{{table}}}")


async def test_tables_spread_over_the_shards_and_a_slot_can_move_in_play(cluster, nodes, peers):
    host = await peers.hello(nodes[0])
    tables = [await host.create(public=True) for _ in range(60)]
    assert {cluster.holder(slot_of(cluster, table)) for table in tables} == set(cluster.masters)
    assert {row["table"] for row in (await host.call("list_tables"))["tables"]} == set(tables)

    async with game_in_play(cluster.url, nodes, bots=1) as game:
        slot = slot_of(cluster, game.table)
        source = cluster.holder(slot)
        target = next(master for master in cluster.masters if master is not source)
        cluster.begin_move(slot, source, target)
        await game.goes_on()
        cluster.move_keys(slot, source, target)
        await game.goes_on()
        cluster.finish_move(slot, source, target)
        await game.goes_on()
        channel = f"continental:{{{game.table}}}:log"
        await eventually(lambda: ask(target, "PUBSUB", "SHARDNUMSUB", channel)[1] == 2)
    assert not any(client.close_codes for client in game.clients)

    for table, node in zip(tables, nodes, strict=False):
        slot = slot_of(cluster, table)
        source = cluster.holder(slot)
        target = next(master for master in cluster.masters if master is not source)
        guest = await peers.hello(node)
        for step in (cluster.begin_move, cluster.move_keys, cluster.finish_move):
            step(slot, source, target)
        assert (await guest.call("join", table=table))["type"] == "snapshot"


async def test_a_replica_takes_over_a_shard_in_play(cluster, nodes):
    replicas = await asyncio.gather(*(asyncio.to_thread(cluster.add_replica, master) for master in cluster.masters))
    async with game_in_play(cluster.url, nodes) as game:
        master = cluster.holder(slot_of(cluster, game.table))
        ask(replicas[cluster.masters.index(master)], "CLUSTER", "FAILOVER")
        await eventually(lambda: "role:slave" in ask(master, "INFO"))
        await game.goes_on()
    assert not any(client.close_codes for client in game.clients)


async def test_no_write_is_lost_or_doubled_while_its_slot_moves_to_a_new_master(launch):
    cluster, key = Cluster(launch, masters=1), b"continental:{moving}:log"
    source, target, slot = cluster.masters[0], cluster.add_master(), store.slot_of(key)
    confirmed, writing = [], True

    async def write(append):
        while writing:
            confirmed.append(await append())

    async def goes_on():
        enough = len(confirmed) + 100
        await eventually(lambda: len(confirmed) > enough)

    async with (
        store.connected(cluster.url) as redis,
        store.connected(cluster.url) as idle,
        asyncio.TaskGroup() as tasks,
    ):
        subscription = await redis.subscribe(key, heard := Heard(redis))
        for _ in range(4):
            tasks.create_task(write(lambda: run(redis, APPEND, key)))
            tasks.create_task(write(lambda: redis.evaluate(APPEND, (key,))))
        for step in (cluster.begin_move, cluster.move_keys, cluster.finish_move):
            await goes_on()
            # Until the move ends, subscribers are on one master and the writes on the other.
            assert ("resubscribed" in heard.events) == (step == cluster.finish_move)
            await asyncio.to_thread(step, slot, source, target)
        await eventually(lambda: subscription.confirmed and ask(target, "PUBSUB", "SHARDNUMSUB", key)[1])
        await goes_on()
        await redis.call("SET", b"continental:{staying}:key", 1)
        writing = False
        async with asyncio.timeout(30):
            while len(await idle.memory()) < 2:
                await asyncio.sleep(0.05)
        assert {key async for key in idle.scan("continental:*")} == {key, b"continental:{staying}:key"}
    assert sorted(confirmed) == sorted(row[0].encode() for row in ask(target, "XRANGE", key, "-", "+"))


async def test_a_command_waits_while_only_some_of_its_keys_have_moved(launch):
    cluster, keys = Cluster(launch, masters=1), [b"continental:{moving}:one", b"continental:{moving}:two"]
    move = store.slot_of(keys[0]), cluster.masters[0], cluster.add_master()
    async with store.connected(cluster.url) as redis:
        await redis.call("MSET", keys[0], 1, keys[1], 2)
        cluster.begin_move(*move)
        ask(move[1], "MIGRATE", "127.0.0.1", move[2].port, keys[0], 0, 5000)
        reading = asyncio.create_task(redis.call("MGET", *keys))
        await eventually(lambda: "errorstat_TRYAGAIN" in ask(move[1], "INFO", "errorstats"))
        cluster.move_keys(*move)
        assert await reading == [b"1", b"2"]


async def test_an_operator_can_go_through_archived_games_while_their_slot_moves(launch, tmp_path):
    cluster, table = Cluster(launch, masters=1), "a" * 24
    ask(cluster.masters[0], "HSET", f"continental:{{{table}}}:facts", "archived", "1-0")
    cluster.begin_move(slot_of(cluster, table), cluster.masters[0], cluster.add_master())
    async with open_storage(Settings(tmp_path, redis_url=cluster.url), cluster.url) as storage:
        assert [found async for found in scans.unfinished_tables(storage)] == [table]


async def test_one_shard_recovers_when_its_replica_takes_over_and_a_start_waits_while_it_loads(launch):
    cluster, key = Cluster(launch, masters=1), b"continental:{taken}:log"
    master, replica = cluster.masters[0], cluster.add_replica(cluster.masters[0])
    ask(master, "ACL", "SETUSER", "old", "on", ">hunter2", *OLD_RULE.split())
    assert "ACL SETUSER" in await refusal(f"redis://old:hunter2@127.0.0.1:{master.port}")
    async with store.connected(cluster.url) as redis:
        master.kill()
        ask(replica, "CLUSTER", "FAILOVER", "TAKEOVER")
        async with asyncio.timeout(30):
            while not await redis.ready():
                await asyncio.sleep(0.05)
        await asyncio.gather(run(redis, APPEND, key), *(redis.evaluate(APPEND, (key,)) for _ in range(19_999)))

    replica.kill()
    replica.command += ["--key-load-delay", "1"]  # it answers once in 1,024 commands
    replica.spawn()
    await eventually(lambda: is_loading(replica))
    await store.vet(replica.url, accept_data_loss=False)
    async with store.connected(replica.url) as redis:
        assert await redis.call("XLEN", key) == 20_000


def is_loading(redis):
    with suppress(ConnectionError):
        return "\nloading:1" in ask(redis, "INFO")
