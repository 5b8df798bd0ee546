"""A player whose node alone loses Redis is sent to another node, and loses no turn."""

import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.cable import Cable
from tests.support.servers import PatchedServer, Redis, Server

# As by default, the node must have fallen silent when it sends its players away, which can take six seconds.
SOONER = "from continental_server.tables import room\nroom.CUT_OFF_SECONDS = 7"


async def split_table(launch, peers, turn_ms):
    """Ada is in turn on a node that reaches Redis by the cable, and Bo is on another."""
    redis = launch(Redis)
    cable = launch(Cable, redis.port)
    cut_off, sound = launch(PatchedServer, SOONER, f"redis://127.0.0.1:{cable.port}"), launch(Server, redis)
    ada, bo = await peers.hello(cut_off), await peers.hello(sound)
    table = await ada.create({"players": 2, "may_i": "off"}, {"turn_ms": turn_ms}, dealer=1)
    for player in (ada, bo):
        await player.call("join", table=table)
    await ada.asked("draw")
    return cable, cut_off, sound, table, ada, bo


@pytest.mark.parametrize("harm", [lambda cable: cable.cut(), lambda cable: cable.swallow("down")], ids=["cut", "deaf"])
async def test_a_player_on_a_node_without_redis_is_moved_on_and_not_timed_out(launch, peers, harm):
    cable, cut_off, sound, table, ada, bo = await split_table(launch, peers, turn_ms=1500)
    harm(cable)
    assert await ada.closed() == 1012
    assert (await asyncio.to_thread(cut_off.get, "/readyz"))[0] == 503
    with pytest.raises(InvalidStatus, match="503"):
        await peers.open(cut_off)

    ada = await peers.hello(sound, token=ada.token)
    arrival = await ada.call("join", table=table)
    restart = await ada.event("clocks_restarted")
    assert (await ada.move("draw", source="stock"))["type"] == "update"
    assert restart["seq"] == arrival["seq"] + 1 and not bo.events("timed_out")


async def test_a_player_who_has_gone_is_timed_out_by_another_node(launch, peers):
    *_, ada, bo = await split_table(launch, peers, turn_ms=1500)
    await ada.socket.close()
    assert (await bo.event("timed_out"))["seat"] == 0
