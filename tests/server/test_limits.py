import asyncio
from ipaddress import ip_network

import pytest

from continental_protocol.errors import Refused
from continental_server.net.budgets import Budgets
from continental_server.runtime import metering
from continental_server.runtime.settings import Limits
from tests.server.peer import ONE_DEAL, eventually, metric

TRICKLE = 0.001  # a rate at which nothing comes back during a test


async def codes(peer, count, kind, **fields):
    return [(await peer.call(kind, **fields)).get("code") for _ in range(count)]


async def test_a_flood_gets_one_reply_each_while_another_table_plays_on(limited, peers):
    server = limited()
    _, (player,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    flooder = await peers.hello(server)

    async def flood():
        return await flooder.reply([await flooder.send("ping") for _ in range(4000)][-1])

    await asyncio.gather(flood(), player.play_out())
    assert [frame["re"] for frame in flooder.frames] == list(range(1, 4002))
    assert {frame.get("code") for frame in flooder.frames} == {None, "rate_limited"}
    assert "rate_limited" not in {frame.get("code") for frame in player.frames}
    await asyncio.sleep(0.05)
    assert (await flooder.call("ping"))["type"] == "pong"


async def test_accepted_moves_do_not_count_as_commands(limited, peers):
    server = limited(commands_per_second=TRICKLE, commands_burst=10)
    _, players = await peers.seated(server)
    for turn in range(36):
        assert (await players[turn % 4].move("draw", source="discard"))["type"] == "update"
        assert (await players[turn % 4].move("play", type="discard"))["type"] == "update"
    assert await codes(players[1], 9, "ping") == [None] * 8 + ["rate_limited"]


async def test_an_address_has_its_share_of_players_tables_and_connections(limited, peers):
    rates = {"new_players_per_second": TRICKLE, "new_tables_per_second": TRICKLE}
    server = limited(**rates, new_players_burst=2, new_tables_burst=3, connections_per_address=4)
    ada, bo, third = await peers.hello(server), await peers.hello(server), await peers.open(server)
    assert await codes(ada, 2, "create_table") + await codes(bo, 2, "create_table") == [None] * 3 + ["rate_limited"]
    assert "new players" in (await third.call("hello", name="Cy"))["message"]
    assert (await third.call("hello", token=ada.token))["type"] == "welcome"

    await peers.open(server)
    pretender = await peers.open(server, additional_headers={"X-Forwarded-For": "203.0.113.7"})
    assert await pretender.closed() == 1013 and "4 connections" in pretender.socket.close_reason
    await bo.socket.close()
    await eventually(lambda: metric(server, "connections") == 3)
    assert (await (await peers.open(server)).call("ping"))["type"] == "pong"


async def test_behind_a_named_proxy_each_client_has_its_own_share(limited, peers):
    server = limited("--trusted-proxy", "127.0.0.0/8", connections_per_address=1)

    async def come(forwarded):
        return await peers.open(server, additional_headers={"X-Forwarded-For": forwarded})

    for forwarded in ("203.0.113.7", "203.0.113.8"):
        assert (await (await come(forwarded)).call("ping"))["type"] == "pong"
    assert await (await come("198.51.100.1, 203.0.113.7")).closed() == 1013


def test_addresses_that_belong_together_share_a_budget():
    budgets = Budgets(Limits(), [ip_network("10.0.0.0/8")])
    assert budgets.of("2001:db8::1", []) is budgets.of("2001:db8::2", [])
    assert budgets.of("2001:db8::1", []) is not budgets.of("2001:db8:0:1::1", [])
    assert budgets.of("::ffff:203.0.113.7", []) is budgets.of("10.0.0.1", ["203.0.113.7", "10.0.0.2"])
    assert budgets.of("10.0.0.1", ["203.0.113.7:4711"]) is budgets.of("203.0.113.7", [])
    assert budgets.of("10.0.0.1", ["[2001:db8::1]:4711", "10.0.0.2:80"]) is budgets.of("2001:db8::1", [])
    assert budgets.of("10.0.0.1", ["nonsense"]) is budgets.of("10.0.0.1", [])


async def test_a_budget_is_forgotten_only_when_it_is_as_new():
    budgets = Budgets(Limits(new_tables_per_second=TRICKLE), [])
    idle, spent, connected = (budgets.of(f"203.0.113.{n}", []) for n in range(3))
    spent.take({"tables": 1})
    connected.connections += 1
    await budgets.forget_unused()
    kept = [budgets.of(f"203.0.113.{n}", []) is old for n, old in enumerate((idle, spent, connected))]
    assert kept == [False, True, True]


async def test_tables_per_connection_watchers_and_connections_per_seat(limited, peers):
    server = limited(tables_per_connection=2, watchers_per_table=1, connections_per_seat=1)
    ada, bo = await peers.hello(server), await peers.hello(server)
    tables = [await ada.create() for _ in range(3)]
    assert [(await ada.call("watch", table=table)).get("code") for table in tables] == [None, None, "rate_limited"]
    assert (await ada.call("watch", table=tables[0]))["type"] == "snapshot"
    assert "watchers" in (await bo.call("watch", table=tables[0]))["message"]
    assert (await bo.call("join", table=tables[0]))["type"] == "snapshot"
    twin = await peers.hello(server, token=bo.token)
    assert "a seat has at most 1" in (await twin.call("join", table=tables[0]))["message"]
    await ada.call("leave", table=tables[0])
    assert (await ada.call("watch", table=tables[2]))["type"] == "snapshot"


async def test_one_who_asks_again_and_again_for_a_history_is_refused_before_the_neighbours(limited, peers):
    server = limited(history_per_second=TRICKLE, history_burst=8000)
    table, greedy = await peers.bot_game(server, {"contracts": [{"trios": 2}] * 4}, seed=1)
    answers = await codes(greedy, 20, "watch", table=table, after=0)
    assert answers[0] is None and answers[-1] == "rate_limited"
    assert await codes(await peers.hello(server), 1, "watch", table=table, after=0) == [None]

    await eventually(lambda: server.get(f"/v1/tables/{table}/record")[0] == 429)
    neighbour = await peers.hello(server)
    assert await codes(neighbour, 1, "watch", table=table, after=0) == ["rate_limited"]
    assert await codes(neighbour, 1, "join", table=await neighbour.create()) == [None]
    assert server.get("/metrics")[0] == 200


async def test_an_address_that_is_over_its_limit_can_still_move(limited, peers):
    server = limited(address_commands_per_second=TRICKLE, address_commands_burst=12)
    _, players = await peers.seated(server)
    assert (await codes(players[1], 5, "ping"))[-1] == "rate_limited"
    assert (await players[0].move("draw", source="discard"))["type"] == "update"


async def test_what_a_command_leaves_running_is_not_charged_to_its_sender():
    budget = Budgets(Limits(work_per_second=TRICKLE, work_burst=100), []).of("203.0.113.7", [])

    async def afterwards():
        metering.read(1000)

    with budget.spending({"work": 20}):
        metering.read(30)
        left_running = asyncio.create_task(afterwards())
    await left_running
    assert round(budget["work"].tokens) == 50


def test_a_refused_cost_takes_nothing_and_a_deposit_comes_back():
    limits = Limits(history_per_second=TRICKLE, history_burst=100, new_tables_per_second=TRICKLE, new_tables_burst=1)
    budget = Budgets(limits, []).of("203.0.113.7", [])
    with budget.spending({"history": 100}):
        metering.read(10)
        with pytest.raises(Refused, match="history"):
            budget.take({"tables": 1, "history": 1})
    assert round(budget["history"].tokens) == 90 and budget["tables"].full
