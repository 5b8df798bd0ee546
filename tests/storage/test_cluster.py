import asyncio

import pytest

from tests.server.peer import eventually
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
        target, third = (master for master in cluster.masters if master is not source)
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        await game.goes_on()
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 100):
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys)
        await eventually(lambda: any("ASK" in node.log.read_text() for node in nodes))
        for master in (target, source, third):
            ask(master, "CLUSTER", "SETSLOT", slot, "NODE", target.id)
        await game.goes_on()
        channel = f"continental:{{{game.table}}}:log"
        await eventually(lambda: ask(target, "PUBSUB", "SHARDNUMSUB", channel)[1] == 2)
    assert not any(client.close_codes for client in game.clients)


async def test_a_replica_takes_over_a_shard_in_play(cluster, nodes):
    replicas = await asyncio.gather(*(asyncio.to_thread(cluster.add_replica, master) for master in cluster.masters))
    async with game_in_play(cluster.url, nodes) as game:
        master = cluster.holder(slot_of(cluster, game.table))
        ask(replicas[cluster.masters.index(master)], "CLUSTER", "FAILOVER")
        await eventually(lambda: "role:slave" in ask(master, "INFO"))
        await game.goes_on()
    assert not any(client.close_codes for client in game.clients)
