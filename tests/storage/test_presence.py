"""Nodes' notes on who is connected where must neither cost a player a turn nor hold a table up for good."""

import asyncio

import pytest

from continental_server.runtime.tasks import repeat
from continental_server.store.heartbeat import RETRY_SECONDS, Heartbeat
from continental_server.store.presence import PresenceStore
from continental_server.store.redis import Unavailable, connected
from continental_server.store.table_log import NODE, TableLog
from continental_server.tables.seat_presence import SeatPresence
from continental_server.tables.service import new_table_id
from tests.server.peer import eventually, metric
from tests.support.deployments import ask
from tests.support.servers import PatchedServer, Redis, Server

BEATS = "continental:{nodes}:beats"
IMPATIENT = "from continental_server.tables import outages\noutages.HOLD_BACK_MS = 1000"


def beat(redis, node, ago=0):
    ask(redis, "ZADD", BEATS, (int(ask(redis, "TIME")[0]) - ago) * 1000, node)


async def absent_player(redis, node, peers, turn_ms, silent_for=0):
    """Ada is in turn and has no connection, but another node says that she has one there. Bo is at the table."""
    ada, bo = await peers.hello(node), await peers.hello(node)
    table = await ada.create({"players": 2, "may_i": "off"}, {"turn_ms": turn_ms}, dealer=1)
    await ada.call("join", table=table)
    await ada.socket.close()
    beat(redis, "other", ago=silent_for)
    ask(redis, "HSET", f"continental:{{{table}}}:presence", "other", 1)
    await bo.call("join", table=table)
    return table, ada.token, bo


async def test_a_player_who_comes_from_a_silent_node_just_after_the_deadline_is_not_timed_out(launch, peers):
    redis = launch(Redis)
    node, refuge = launch(Server, redis), launch(Server, redis)
    table, token, bo = await absent_player(redis, node, peers, turn_ms=1500, silent_for=5)
    ada = await peers.hello(refuge, token=token)
    await asyncio.sleep(1.7)
    await ada.call("join", table=table)
    await bo.until(lambda: bo.events("clocks_restarted") + bo.events("timed_out"))
    assert bo.updates[1]["events"][0]["type"] == "clocks_restarted"


async def test_a_note_that_a_failover_brought_back_does_not_hold_a_table_up_for_good(launch, peers):
    redis = launch(Redis)
    *_, bo = await absent_player(redis, launch(PatchedServer, IMPATIENT, redis), peers, turn_ms=600)
    await eventually(lambda: beat(redis, "other") or bo.events("timed_out"))


async def test_a_room_that_closed_in_an_outage_does_not_wipe_the_note_of_the_next(launch):
    server = launch(Redis)
    async with connected(server.url) as redis:
        presence, log = PresenceStore(redis, Heartbeat(redis)), TableLog(redis, new_table_id())
        await redis.call("XADD", log.key, "*", "2", "")
        old, new = (SeatPresence(presence, log, lambda: None) for _ in range(2))
        old.update(frozenset([0]))
        await eventually(lambda: ask(server, "HGET", log.key_of("presence"), NODE))
        ask(server, "CONFIG", "SET", "min-replicas-to-write", 1)
        old.close()
        await eventually(lambda: "NOREPLICAS" in ask(server, "INFO", "errorstats"))
        ask(server, "CONFIG", "SET", "min-replicas-to-write", 0)
        new.update(frozenset([1]))
        await eventually(lambda: not old._announcing and not new._announcing)
        assert ask(server, "HGET", log.key_of("presence"), NODE) == "2"


async def test_a_note_outlasts_its_nodes_beat_which_a_step_of_the_clock_can_expire(launch):
    server = launch(Redis)
    async with connected(server.url) as redis:
        presence, log = PresenceStore(redis, Heartbeat(redis)), TableLog(redis, new_table_id())
        await redis.call("HSET", log.key_of("presence"), "other", 1)
        assert not await presence.online(log)
        beat(server, "other")
        assert await presence.online(log) == {0}


async def test_a_node_beats_at_once_when_the_clock_has_stepped(launch, monkeypatch):
    monkeypatch.setattr("continental_server.store.heartbeat.BEAT_SECONDS", 600)
    server = launch(Redis)
    async with connected(server.url) as redis:
        presence, log = PresenceStore(redis, Heartbeat(redis)), TableLog(redis, new_table_id())
        presence.note(log, frozenset([0]))
        await presence.announce(log)
        stepped = redis.now() - 3_600_000
        monkeypatch.setattr(redis, "now", lambda _: stepped)
        await presence.announce(log)
        assert float(ask(server, "ZSCORE", BEATS, NODE)) == stepped


async def test_a_node_that_has_yet_to_notice_a_step_back_does_not_remove_the_beats_of_others(launch, monkeypatch):
    server = launch(Redis)
    async with connected(server.url) as redis:
        presence, log = PresenceStore(redis, Heartbeat(redis)), TableLog(redis, new_table_id())
        beat(server, "other")
        before_the_step = redis.now() + 86_400_000
        monkeypatch.setattr(redis, "now", lambda _: before_the_step)
        presence.note(log, frozenset([0]))
        await presence.announce(log)
        assert ask(server, "ZSCORE", BEATS, "other")


@pytest.mark.parametrize("step_ms", [3_600_000, 20_000, -3_600_000])
async def test_a_node_that_loses_redis_as_the_clock_steps_is_not_taken_for_gone(launch, monkeypatch, step_ms):
    server = launch(Redis)
    async with connected(server.url) as redis:
        presence, log = PresenceStore(redis, Heartbeat(redis)), TableLog(redis, new_table_id())
        await redis.call("HSET", log.key_of("presence"), "other", 1)
        beat(server, "other", ago=5)
        beating = asyncio.create_task(repeat(lambda: presence.heartbeat.tick(in_use=False), 0.05))
        await asyncio.sleep(0.3)
        stepped = redis.now() + step_ms
        monkeypatch.setattr(redis, "now", lambda _: stepped)
        (remote,) = await presence.read(log)
        beating.cancel()
        assert 5 <= remote.silent_seconds < 10


async def test_a_node_that_stops_takes_back_its_notes_and_leaves_a_checkpoint(launch, peers):
    redis = launch(Redis)
    node = launch(Server, redis)
    ada, bo = await peers.hello(node), await peers.hello(node)
    table = await ada.create({"players": 2, "may_i": "off"}, dealer=1)
    for player in (ada, bo):
        await player.call("join", table=table)
    await ada.asked("draw")
    seen = ada.updates[-1]["seq"]
    await asyncio.to_thread(node.stop)
    assert not ask(redis, "EXISTS", f"continental:{{{table}}}:presence")
    assert ask(redis, "ZCOUNT", f"continental:{{{table}}}:checkpoints", seen, seen) == 1

    ada = await peers.hello(node.start(), token=ada.token)
    snapshot = await ada.call("join", table=table, after=seen - 1)
    assert [update["seq"] for update in snapshot["missed"]] == [seen, seen + 1]


async def test_a_beat_that_failed_is_made_good_as_soon_as_redis_is_back(launch):
    """Redis may be back for only a moment, and the node would be taken for gone while it still has players."""
    server = launch(Redis)
    async with connected(server.url) as redis:
        presence, log = PresenceStore(redis, Heartbeat(redis)), TableLog(redis, new_table_id())
        presence.note(log, frozenset([0]))
        ask(server, "CONFIG", "SET", "min-replicas-to-write", 1)
        with pytest.raises(Unavailable):
            await presence.announce(log)
        assert await presence.heartbeat.tick(in_use=True) == RETRY_SECONDS
        ask(server, "CONFIG", "SET", "min-replicas-to-write", 0)
        await presence.announce(log)
        assert ask(server, "ZSCORE", BEATS, NODE)


async def test_a_node_that_has_just_started_times_out_no_player_of_one_that_has_lost_redis(launch, peers):
    redis = launch(Redis)
    node = launch(Server, redis)
    *_, bo = await absent_player(redis, node, peers, turn_ms=200, silent_for=60)
    await bo.until(lambda: bo.events("clocks_restarted") + bo.events("timed_out"))
    assert not bo.events("timed_out") and metric(node, 'clock_restarts_total{reason="node_silent"}')


async def test_a_shift_ends_with_a_freeze_that_comes_between_a_beat_and_its_answer(launch, monkeypatch):
    monkeypatch.setattr("continental_server.store.heartbeat.SILENT_SECONDS", 0.2)
    async with connected(launch(Redis).url) as redis:
        heartbeat, evaluate = Heartbeat(redis), redis.evaluate

        async def answered_late(*arguments):
            await evaluate(*arguments)
            await asyncio.sleep(0.25)

        with monkeypatch.context() as frozen:
            frozen.setattr(redis, "evaluate", answered_late)
            await heartbeat.tick(in_use=True)
        shift = heartbeat.shift
        await heartbeat.tick(in_use=True)
        assert heartbeat.shift != shift
