"""Tables outlast the nodes that serve them."""

import asyncio
from signal import SIGCONT, SIGSTOP, SIGTERM

import pytest

from tests.support.audit import complaints, game_in_play
from tests.support.servers import Redis, Server
from tests.support.stubborn import NO_HURRY


@pytest.fixture
def redis(launch):
    return launch(Redis)


@pytest.fixture
def nodes(launch, redis):
    return [launch(Server, redis), launch(Server, redis)]


async def test_house_bots_and_deadlines_carry_on_when_their_node_dies(nodes, peers):
    timing = {"window_ms": 100, "turn_ms": 400, "bot_ms": 200}
    table, (_, survivor) = await peers.seated(nodes[0], humans=2, timing=timing)
    survivor = await peers.hello(nodes[1], token=survivor.token)
    await survivor.call("join", table=table)
    nodes[0].kill()
    killed_at = (await survivor.call("ping"))["at"]

    def since(kind, seat):
        return [event for event in survivor.events(kind, seat=seat) if event["at"] > killed_at]

    await survivor.until(lambda: since("discarded", 2) and since("discarded", 3))
    assert (await survivor.event("player_away", seat=0))["at"] > killed_at and since("timed_out", 0)


async def test_a_rolling_restart_costs_nobody_a_turn(nodes, redis):
    async with game_in_play(redis.url, nodes, bots=1, timing=NO_HURRY | {"turn_ms": 30_000}) as game:
        for node in nodes:
            before = len(game.watcher.events("clocks_restarted"))
            assert await asyncio.to_thread(node.kill, SIGTERM) == 0
            await asyncio.to_thread(node.start)
            await game.goes_on()
            assert len(game.watcher.events("clocks_restarted")) > before
    assert {code for client in game.clients for code in client.close_codes} == {1012}
    assert not game.watcher.events("timed_out") and not complaints(nodes[0]) + complaints(nodes[1])


async def test_a_deadline_that_passed_just_before_a_frozen_node_woke_costs_no_turn(launch, peers):
    node = launch(Server)
    _, players = await peers.seated(node, timing={"turn_ms": 3000})
    node.signal(SIGSTOP)
    await asyncio.sleep(3.2)
    node.signal(SIGCONT)
    restart, timeout = await players[0].event("clocks_restarted"), players[0].events("timed_out")
    assert not timeout or timeout[0]["seq"] > restart["seq"]
