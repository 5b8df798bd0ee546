"""The limits on a connection, in a whole server."""

import socket
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.server.peer import eventually, metric


async def test_costly_commands_are_counted_and_still_answered(limited, peers):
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
