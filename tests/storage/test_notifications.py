"""A notification brings its entry, which a node tells only when it is the next one and is on Redis's disk."""

import time

import pytest

from continental_server.store.redis import connected
from continental_table.entries import Restart
from continental_table.formats.log import encode_entry
from tests.server.peer import eventually
from tests.support.deployments import ask
from tests.support.servers import Redis, Server


@pytest.fixture
async def split(launch, peers):
    """Ada is in turn on one node, and Bo is on another."""
    redis = launch(Redis)
    ada, bo = await peers.hello(launch(Server, redis)), await peers.hello(launch(Server, redis))
    table = await ada.create({"players": 2, "may_i": "off"}, dealer=1)
    for player in (ada, bo):
        await player.call("join", table=table)
    await ada.asked("draw")
    await bo.event("deal_started")
    return redis, f"continental:{{{table}}}:log", ada, bo


def append_silently(client, log):
    """Gives the notification that another node would have sent."""
    ((after, _),) = client.xrevrange(log, count=1)
    entry = encode_entry(Restart())
    return b" ".join([b"=00000000", after, client.xadd(log, dict([entry])), *entry])


async def test_another_node_tells_a_move_without_reading_the_log(split):
    redis, _, ada, bo = split
    ask(redis, "ACL", "SETUSER", "default", "-xrange")
    await ada.move("draw", source="discard")
    assert (await bo.event("drew"))["seat"] == 0


async def test_a_rung_entry_is_told_only_once_redis_has_answered_again(split):
    redis, log, _, bo = split
    before = len(bo.updates)
    with redis.client() as client:
        notification, began = append_silently(client, log), time.monotonic()
        client.pipeline().spublish(log, notification).execute_command("CLIENT", "PAUSE", 600).execute()
    await bo.until(lambda: len(bo.updates) > before)
    assert time.monotonic() - began >= 0.6


async def test_a_ring_that_follows_a_lost_one_leaves_no_gap(split):
    redis, log, _, bo = split
    before = len(bo.updates)
    with redis.client() as client:
        append_silently(client, log)
        client.spublish(log, append_silently(client, log))
        stamps = [int(entry_id.split(b"-")[0]) for entry_id, _ in client.xrange(log)[-2:]]
    await bo.until(lambda: len(bo.updates) == before + 2)
    assert [update["at"] for update in bo.updates[before:]] == stamps


async def test_a_link_to_another_process_is_no_witness(launch):
    class Listener(list):
        def on_message(self, message, witness):
            self.append(witness)

    async with connected(launch(Redis).url) as redis:
        subscription = await redis.subscribe(b"{a}", witnesses := Listener())
        await redis.call("SPUBLISH", b"{a}", "first")
        await eventually(lambda: witnesses)
        subscription.commands.facts["run_id"] = "another"
        await redis.call("SPUBLISH", b"{a}", "second")
        await eventually(lambda: len(witnesses) == 2)
        assert witnesses == [subscription.commands, None]
