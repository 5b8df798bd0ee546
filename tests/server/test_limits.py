import asyncio
import json
import socket
from contextlib import suppress
from ipaddress import ip_network

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from continental_server.net.allowances import Allowances
from continental_server.runtime.settings import Limits
from tests.server.peer import ONE_DEAL, eventually, metric, soon
from tests.support.servers import Redis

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


def test_addresses_that_belong_together_share_an_allowance():
    allowances = Allowances(Limits(), [ip_network("10.0.0.0/8")])
    assert allowances.of("2001:db8::1", []) is allowances.of("2001:db8::2", [])
    assert allowances.of("2001:db8::1", []) is not allowances.of("2001:db8:0:1::1", [])
    assert allowances.of("::ffff:203.0.113.7", []) is allowances.of("10.0.0.1", ["203.0.113.7", "10.0.0.2"])
    assert allowances.of("10.0.0.1", ["nonsense"]) is allowances.of("10.0.0.1", [])


def test_an_allowance_is_forgotten_only_when_it_is_as_new():
    allowances = Allowances(Limits(new_tables_per_second=TRICKLE), [])
    idle, spent, connected = (allowances.of(f"203.0.113.{n}", []) for n in range(3))
    spent.tables.take()
    connected.connections += 1
    allowances.forget_unused()
    kept = [allowances.of(f"203.0.113.{n}", []) is old for n, old in enumerate((idle, spent, connected))]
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


async def test_after_a_costly_command_the_next_one_waits_and_is_still_answered(limited, peers):
    server = limited(costly_command_ms=0.001)
    peer = await peers.hello(server)
    melds = [["10h"] * 2000]  # slow to decode, and then refused
    sent = [await peer.send("lay_down", table="t", prompt=1, melds=melds) for _ in range(40)]
    assert {(await peer.reply(id))["code"] for id in sent} == {"not_allowed"}
    assert metric(server, "costly_commands_total") >= 40


async def test_a_connection_that_says_no_hello_is_closed(limited, peers):
    server = limited(hello_seconds=1)
    player, mute = await peers.hello(server), await peers.open(server)
    assert await mute.closed() == 1008
    assert (await player.call("ping"))["type"] == "pong"


async def test_a_client_that_stops_reading_is_dropped_and_can_come_back(limited, peers):
    server = limited("--rate-limits=off", outbox_bytes=50_000)
    host, deaf = await peers.hello(server), await peers.hello(server)
    table = await host.create()
    await host.call("watch", table=table)
    await deaf.call("watch", table=table)
    deaf.socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    deaf.socket.transport.pause_reading()
    guest = await peers.hello(server, "🂡" * 32)
    for _ in range(40):
        for _ in range(100):
            await guest.call("join", table=table, entropy="🎲" * 128)
            await guest.call("leave", table=table)
        if metric(server, 'drops_total{reason="not_reading"}'):
            break
    assert metric(server, 'drops_total{reason="not_reading"}') == 1
    snapshot = await (await peers.hello(server, token=deaf.token)).call("watch", table=table, after=0)
    await host.until(lambda: len(host.updates) == snapshot["seq"])
    assert snapshot["missed"] == host.updates


async def test_a_client_that_asks_and_never_reads_the_answers_is_dropped(limited, peers):
    server = limited("--rate-limits=off", send_seconds=0.5, silence_seconds=600)
    deaf = await peers.hello(server)
    table = await deaf.create()
    deaf.socket.transport.pause_reading()
    with suppress(ConnectionClosed):
        for _ in range(1500):
            await deaf.send("watch", table=table)
    await eventually(lambda: metric(server, 'drops_total{reason="not_reading"}'))
    await eventually(lambda: metric(server, "connections") + metric(server, "tables") == 0)


async def test_a_peer_that_answers_no_ping_is_dropped_and_an_idle_one_is_not(limited, peers):
    server = limited(silence_seconds=0.7)
    idle, gone = await peers.hello(server), await peers.hello(server)
    gone.socket.transport.pause_reading()
    await eventually(lambda: metric(server, 'drops_total{reason="silent"}'))
    assert (await idle.call("ping"))["type"] == "pong"


async def test_a_frame_may_come_in_fragments_up_to_the_same_size(server, peers):
    peer = await peers.open(server)
    ping = json.dumps({"type": "ping", "id": "split"})
    await peer.socket.send([ping[:5], "", ping[5:].ljust(16 * 1024 - 5)])
    assert (await peer.reply("split"))["type"] == "pong"
    await peer.socket.send([" " * 10_000] * 2)
    assert await peer.closed() == 1009


async def test_only_our_subprotocols_are_spoken(server, peers):
    socket = await peers.socket(server, subprotocols=["chat", "continental.v1.json"])
    assert socket.subprotocol == "continental.v1.json"
    with pytest.raises(InvalidStatus, match="400"):
        await peers.socket(server, subprotocols=["continental.v2.json"])


async def test_a_request_whose_headers_never_end_is_cut_off(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /healthz HTTP/1.1\r\n" + b"X-More: padding\r\n" * 8000)
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await asyncio.wait_for(reader.readexactly(1), 8)
    writer.close()


async def test_what_is_abandoned_expires_and_what_is_attended_does_not(launch, limited, peers):
    redis = launch(Redis)
    kinds = ("waiting_table", "table", "record", "new_player", "player")
    server = limited(redis=redis, **{f"keep_{kind}_seconds": 2 for kind in kinds})
    attended, players = await peers.seated(server)
    await players[0].create()
    _, (finisher,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    await finisher.play_out()
    with redis.client() as client:
        await eventually(lambda: client.keys() == [f"continental:{{{attended}}}:log".encode()])
        assert (await players[0].move("draw", source="discard"))["type"] == "update"
        peers.close()
        await eventually(lambda: client.dbsize() == 0 and client.pubsub_shardchannels() == [])
    assert (metric(server, "connections"), metric(server, "tables")) == (0, 0)
    assert (await soon((await peers.open(server)).call("hello", token=finisher.token)))["code"] == "bad_token"
