"""A step of Redis's clock freezes no table, and times nobody out."""

import asyncio

from tests.server.peer import eventually
from tests.support.deployments import SteppingRedis
from tests.support.servers import Server

HOUR = 3600


async def test_a_table_goes_on_when_the_clock_is_set_back_an_hour(launch, peers):
    redis = launch(SteppingRedis)
    node = launch(Server, redis)
    table, (player,) = await peers.seated(node, humans=1, timing={"window_ms": 200, "bot_ms": 20}, seed=1)

    async def play_a_round(player):
        """The house bots and the windows that nobody answers all wait for the clock."""
        before = len(player.events("discarded"))
        await player.move("draw", source="stock")
        await player.move("play", type="discard")
        await player.asked("draw")
        assert len(player.events("discarded")) == before + 4

    redis.step_clock(-HOUR)
    await play_a_round(player)
    await eventually(lambda: "has stepped back by 3" in node.log.read_text())

    node.kill()
    node.start()
    back = await peers.hello(node, token=player.token)
    await back.call("join", table=table)
    await play_a_round(back)
    times = [update["at"] for update in player.updates + back.updates]
    assert times == sorted(times) and not player.events("timed_out") + back.events("timed_out")


async def test_nobody_is_timed_out_when_the_clock_is_set_to_just_past_a_deadline(launch, peers):
    redis = launch(SteppingRedis)
    node, other = launch(Server, redis), launch(Server, redis)
    ada, bo, watcher = await peers.hello(node), await peers.hello(node), await peers.hello(other)
    table = await ada.create({"players": 2, "may_i": "off"}, {"turn_ms": 60_000}, dealer=1)
    for player in (ada, bo):
        await player.call("join", table=table)
    dealt = await ada.event("deal_started")

    redis.step_clock(60.1 - ((await ada.call("ping"))["at"] - dealt["at"]) / 1000)
    while (await watcher.call("ping"))["at"] < dealt["at"] + 60_000:
        await asyncio.sleep(0.02)
    await watcher.call("watch", table=table)  # so that a timer is set by the new time
    await ada.until(lambda: ada.events("clocks_restarted") + ada.events("timed_out"))
    assert not ada.events("timed_out")
    assert (await ada.move("draw", source="stock"))["type"] == "update" and not ada.events("timed_out")
    await eventually(lambda: "has stepped forward" in node.log.read_text())
