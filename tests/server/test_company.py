"""Presence, chat, leaving, pauses and lists, across nodes and through their deaths."""

import asyncio
from contextlib import ExitStack

import pytest

from tests.keeping.games import BRIEFLY, SHORT, copies, keys_of
from tests.server.peer import PATIENCE, eventually
from tests.support.servers import PatchedServer, Redis, Server

HASTY = """
from continental_server.store import lobby, presence
presence.BEAT_SECONDS, presence.GONE_SECONDS, lobby.LAPSE_SECONDS = 0.2, 2.5, 3
from continental_server.net.handlers import hosting
hosting.HOST_PATIENCE_MS = 0
"""


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """Their Redis, and two nodes."""
    folder = tmp_path_factory.mktemp("nodes")
    with ExitStack() as stack:
        started = [Redis(folder)]
        started += [PatchedServer(folder, HASTY, started[0]) for _ in range(2)]
        for process in started:
            stack.callback(process.stop)
            process.start()
        yield started


async def two_players(peers, here, there, **options):
    ada, bo = await peers.hello(here, "Ada"), await peers.hello(there, "Bo", binary=True)
    table = await ada.create(SHORT | {"players": 2}, **options)
    for peer in (ada, bo):
        await peer.call("join", table=table)
    return table, ada, bo


async def test_chat_and_presence_cross_nodes_and_are_in_no_record(nodes, peers):
    _, here, there = nodes
    table, ada, bo = await two_players(peers, here, there)
    watcher = await peers.hello(there)
    await watcher.call("watch", table=table)
    for peer in (ada, bo, watcher):
        await peer.sees_online([0, 1])
    assert ada.rolls == [[0], [0, 1]]
    assert (await watcher.call("say", table=table, text="psst"))["code"] == "not_allowed"
    await ada.call("say", table=table, text="good luck")
    heard = [await peer.pushed("chat") for peer in (ada, bo, watcher)]
    assert heard == [{"type": "chat", "table": table, "seat": 0, "text": "good luck", "at": heard[0]["at"]}] * 3
    await asyncio.gather(ada.play_out(), bo.play_out())
    assert b"luck" not in here.get(f"/v1/tables/{table}/record")[1]
    await bo.call("react", table=table, emote="well_played")
    assert (await ada.pushed("reaction"))["seat"] == 1
    await bo.call("rematch", table=table)
    await ada.pushed("rematch_offered")


async def test_the_last_of_a_players_connections_to_leave_gives_up_the_seat(nodes, peers):
    _, here, there = nodes
    table, ada, bo = await two_players(peers, here, there)
    phone, tab = [await peers.hello(node, token=ada.token) for node in (there, here)]
    for peer in (phone, tab):
        await peer.call("join", table=table)
    await ada.call("leave", table=table)
    assert not (await bo.call("join", table=table))["view"]["seats"][0]["away"]
    await asyncio.gather(*(peer.call("leave", table=table) for peer in (phone, tab)))
    await bo.event("player_away", seat=0)


async def test_namesakes_who_join_at_once_on_two_nodes_are_told_apart(nodes, peers):
    namesakes = [await peers.hello(nodes[1 + number % 2], "Ada") for number in range(8)]
    table = await namesakes[0].create({"players": 8}, hosted=True)
    snapshots = await asyncio.gather(*(peer.call("join", table=table) for peer in namesakes))
    names = {snapshot["view"]["seats"][snapshot["seat"]]["name"] for snapshot in snapshots}
    assert names == {"Ada", *(f"Ada {number}" for number in range(2, 9))}


async def test_a_dead_nodes_players_go_from_presence_and_a_watched_table_from_the_list(nodes, launch, peers):
    redis, here, _ = nodes
    doomed = launch(PatchedServer, HASTY, redis)
    table, _, bo = await two_players(peers, doomed, here, hosted=True, public=True)
    watcher = await peers.hello(here)
    await watcher.call("watch", table=table)
    await watcher.sees_online([0, 1])
    await asyncio.to_thread(doomed.kill)
    await watcher.sees_online([1])
    assert (await bo.call("take_host", table=table))["type"] == "ok"
    await watcher.event("host_changed", seat=1)

    async def is_listed():
        return table in [row["table"] for row in (await watcher.call("list_tables"))["tables"]]

    async with asyncio.timeout(PATIENCE):
        while not await is_listed():
            await asyncio.sleep(0.1)
        await bo.socket.close()
        while await is_listed():
            await asyncio.sleep(0.1)


async def test_a_pause_outlasts_the_archive_and_listing_my_games_does_not_wake_it(launch, peers, tmp_path):
    redis, archive = launch(Redis), tmp_path / "archive"
    server = launch(Server, redis, "--archive", archive, *BRIEFLY)
    table, ada, bo = await two_players(peers, server, server, dealer=1)
    await bo.event("deal_started")
    await bo.call("pause", table=table)
    [row] = (await ada.call("list_games", unfinished=True))["games"]
    progress = {"status": "playing", "online": [0, 1], "deals": 1, "deal": 1, "turn": 0, "paused": True}
    assert (row["seat"], row["names"], row["progress"]) == (0, ["Ada", "Bo"], progress)
    for peer in (ada, bo):
        await peer.socket.close()
    await eventually(lambda: keys_of(redis, table) == {"facts"})

    ada = await peers.hello(server, token=ada.token)
    archived = [row | {"progress": progress | {"online": []}}]
    assert (await ada.call("list_games", unfinished=True))["games"] == archived
    [copy] = copies(archive, table)
    hidden = copy.rename(tmp_path / "hidden")
    assert (await ada.call("list_games", unfinished=True))["games"] == archived
    assert keys_of(redis, table) == {"facts"}
    hidden.rename(copy)

    snapshot = await ada.call("join", table=table)
    assert snapshot["view"]["paused_by"] == 1 and "deadline" not in snapshot["view"]
    assert (await ada.move("draw", source="discard"))["cause"] == "paused"
    await ada.call("resume", table=table)
    assert (await ada.move("draw", source="discard"))["type"] == "update"


async def test_my_unfinished_games_come_in_pages(server, peers):
    ada = await peers.hello(server)
    tables = [await ada.create() for _ in range(52)]
    for table in tables:
        await ada.call("join", table=table)
    await ada.call("leave", table=tables.pop())
    first = await ada.call("list_games", unfinished=True)
    second = await ada.call("list_games", unfinished=True, cursor=first["next"])
    assert sorted(row["table"] for row in first["games"] + second["games"]) == sorted(tables)
    assert "next" not in second and second["games"][0]["names"] == ["Ada", "", "", ""]
