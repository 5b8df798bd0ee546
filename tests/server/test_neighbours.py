"""One client's loop costs only that client."""

import asyncio
from collections import Counter

TRICKLE = 0.001


async def test_a_player_gets_back_to_their_seat_whatever_the_neighbours_have_spent(limited, peers):
    rates = {f"{name}_per_second": TRICKLE for name in ("work", "history", "address_commands")}
    server = limited(**rates, work_burst=4000, history_burst=10, address_commands_burst=150)
    table, players = await peers.seated(server, rules={"may_i": "off"})
    for turn in range(70):
        await players[turn % 4].move("draw", source="discard" if turn % 4 else "stock")
        await players[turn % 4].move("play", type="discard")
    for looper in [await peers.hello(server) for _ in range(6)]:
        own = (await looper.call("create_table")).get("table", table)
        while "code" not in await looper.call("join", table=own) | await looper.call("leave", table=own):
            pass
    for _ in range(150):
        await looper.call("ping")
    peers.close()

    for _ in range(20):
        back = await peers.hello(server, token=players[0].token)
        assert (await back.call("join", table=table))["type"] == "snapshot"
        await back.socket.close()
    back = await peers.hello(server, token=players[0].token)
    for _ in range(2):
        assert len((await back.call("join", table=table, after=0))["missed"]) > 128
    assert (await back.call("watch", table=table))["code"] == "rate_limited"


async def test_nobody_can_crowd_others_out_of_the_public_list(limited, peers):
    server = limited()

    async def flood(peer, count):
        await peer.reply([await peer.send("create_table", public=True) for _ in range(count)][-1])

    flooder = await peers.hello(server)
    await flood(flooder, 110)
    neighbours = await (await peers.hello(server)).create(public=True)
    await flood(flooder, 110)
    listing = [row["table"] for row in (await flooder.call("list_tables"))["tables"]]
    assert len(listing) == 100 and neighbours in listing

    stranger = await peers.hello(server, local_addr=("127.0.0.2", 0))
    strangers = {await stranger.create(public=True) for _ in range(3)}
    for _ in range(110):
        await flood(await peers.hello(server), 1)
    assert strangers <= {row["table"] for row in (await flooder.call("list_tables"))["tables"][:10]}


async def test_records_asked_for_all_at_once_count_against_the_limit(limited, peers):
    server = limited(history_per_second=TRICKLE, history_burst=6000)
    table, _ = await peers.bot_game(server, {"contracts": [{"trios": 2}] * 4}, seed=1)

    async def download():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(f"GET /v1/tables/{table}/record HTTP/1.1\r\nHost: here\r\n\r\n".encode())
        status = (await reader.readline()).split()[1]
        writer.close()
        return int(status)

    statuses = Counter(await asyncio.gather(*(download() for _ in range(60))))
    assert statuses.keys() == {200, 429} and statuses[200] <= 12
