from signal import SIGCONT, SIGSTOP

import pytest

from tests.server.peer import eventually
from tests.storage.test_vetting import refusal
from tests.support.audit import complaints
from tests.support.deployments import SERVICE, Sentinel, Watched, ask, wait_until_copied
from tests.support.servers import Redis, Server


@pytest.fixture
def watched(launch, tmp_path):
    return Watched(launch, tmp_path, password="hunter2", sentinel_password="hunter3")


@pytest.fixture
def node(launch, watched):
    node = launch(Server, watched.url)
    yield node
    assert not complaints(node) and "hunter" not in node.log.read_text()


@pytest.mark.parametrize("planned", [False, True])
async def test_a_failover_to_a_replica_in_step_only_restarts_the_clocks(watched, node, peers, planned):
    _, players = await peers.seated(node)
    wait_until_copied(watched.master)
    if planned:
        ask(watched.sentinel, "SENTINEL", "FAILOVER", SERVICE)
    else:
        watched.kill_master()
    await players[0].event("clocks_restarted")
    reply = await players[0].move("draw", source="discard")
    assert (await players[3].event("drew"))["seq"] == reply["seq"]
    assert (
        "role:master" in ask(watched.replica, "INFO") and f"{watched.master.port} is no longer" in node.log.read_text()
    )


async def test_clients_find_out_what_a_replica_that_lagged_has_lost(watched, node, peers):
    table, players = await peers.seated(node)
    kept, draw_prompt = players[0].updates[-1], await players[0].asked("draw")
    wait_until_copied(watched.master)
    watched.replica.signal(SIGSTOP)
    ask(watched.master, "CLIENT", "KILL", "TYPE", "replica")
    lost = await players[0].move("draw", source="discard")
    newcomer = await peers.hello(node)
    watched.kill_master()
    watched.replica.signal(SIGCONT)

    assert [await player.closed() for player in players] == [1012] * 4
    await eventually(node.ready)
    assert (await (await peers.open(node)).call("hello", token=newcomer.token))["code"] == "bad_token"
    back = await peers.hello(node, token=players[0].token)
    snapshot = await back.call("join", table=table, after=lost["seq"], at=lost["at"])
    assert "missed" not in snapshot and snapshot["prompt"]["id"] == draw_prompt["id"]

    again = await back.move("draw", source="discard")
    assert again["prompt"]["id"] > lost["prompt"]["id"]
    assert (await back.call(**lost["prompt"]["moves"][-1]))["code"] == "too_late"
    # The lost step's number is now another step's, and only its time tells them apart.
    assert again["seq"] >= lost["seq"]
    assert "missed" not in await back.call("join", table=table, after=lost["seq"], at=lost["at"])
    missed = (await back.call("join", table=table, after=kept["seq"], at=kept["at"]))["missed"]
    assert missed[-1]["seq"] == again["seq"]


async def test_what_keeps_the_sentinels_from_naming_the_master_is_said(launch):
    sentinel = launch(Sentinel, launch(Redis, password="inner"), "outer")
    url = f"redis+sentinel://:inner@127.0.0.1:{sentinel.port}"
    assert "password or the user is wrong" in await refusal(f"{url}/{SERVICE}?sentinel_password=hunter2")
    assert "knows the service" in await refusal(f"{url}/other?sentinel_password=outer")
    sentinel.kill()
    assert "Connection refused" in await refusal(f"{url}/{SERVICE}?sentinel_password=outer")
