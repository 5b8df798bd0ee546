"""Faults of the server's own are contained, logged and counted."""

import json

import psutil
import pytest

from tests.server.peer import ONE_DEAL, metric
from tests.support.deployments import ask
from tests.support.servers import PatchedServer, Redis, Server

BREAK = """
from continental_table.table import Table
method = Table.{0}
def broken(table, *arguments):
    if table.setup.rules.hand_size == 7 and "Discard" in repr(arguments):
        raise KeyError("a hidden card")
    return method(table, *arguments)
Table.{0} = broken
"""


def errors(server):
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
    return [line for line in lines if line["level"] == "error"]


@pytest.mark.parametrize("method, where", [("check", "connection"), ("apply", "table")])
async def test_a_fault_on_the_path_of_a_move_is_logged_and_counted(launch, peers, method, where):
    server = launch(PatchedServer, BREAK.format(method))
    _, (bystander,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    _, players = await peers.seated(server, rules={"hand_size": 7, **ONE_DEAL})
    await players[0].move("draw", source="discard")
    await players[0].send(**(await players[0].asked("play"))["moves"][-1])
    assert await players[0].closed() == 1011
    assert metric(server, f'faults_total{{where="{where}"}}') == 1
    assert [line["error"] for line in errors(server)] == ["KeyError"] and "hidden" not in server.log.read_text()
    await bystander.play_out()


async def test_a_house_bot_that_hangs_makes_a_fallback_move_and_is_replaced(launch, peers):
    server = launch(PatchedServer, "from continental_server.tables import house_bots\nhouse_bots.THINK_SECONDS = 2")
    _, (player,) = await peers.seated(server, humans=1, rules={"may_i": "off", **ONE_DEAL}, seed=1)
    await peers.bot_game(server)
    children = psutil.Process(server.process.pid).children()
    thinkers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    for thinker in thinkers:
        thinker.suspend()
    await player.play_out()
    assert metric(server, "bot_fallbacks_total") and "a house bot gave no move" in server.log.read_text()
    assert thinkers and not any(thinker.is_running() for thinker in thinkers)


async def test_an_entry_of_a_later_release_is_never_folded(launch, peers):
    redis = launch(Redis)
    server = launch(Server, redis)
    table, players = await peers.seated(server)
    ask(redis, "XADD", f"continental:{{{table}}}:log", "*", "99", "new")
    await players[0].send(**(await players[0].asked("draw"))["moves"][0])
    assert await players[1].closed() == 1012 and not players[1].events("declined")
    assert (await (await peers.hello(server)).call("watch", table=table))["code"] == "unavailable"
    assert "later release" in server.log.read_text() and not errors(server)
