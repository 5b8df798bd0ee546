"""A game that ends is archived and listed exactly once, whatever dies meanwhile."""

import asyncio

import pytest

from continental_server.store.redis import slot_of
from tests.keeping.games import BRIEFLY, SHORT, copies, finished_game, indexed, listed, record_of, until_listed
from tests.server.peer import eventually, metric
from tests.support.deployments import Cluster, ask
from tests.support.servers import PatchedServer, Redis, Server

DIE_BEFORE = """
import os
from continental_server.store.{} import {} as store
store.{method} = lambda *_: os._exit(9)
"""


@pytest.mark.parametrize(
    "module, store, method",
    [
        ("results", "ResultLog", "add"),
        ("game_lists", "GameLists", "add_finished"),
        ("archive", "Archive", "put"),
        ("table_log", "TableLog", "mark_archived"),
        ("jobs", "JobQueue", "put"),
    ],
)
async def test_another_node_finishes_what_a_dead_one_began(launch, peers, tmp_path, module, store, method):
    redis, options = launch(Redis), ("--archive", tmp_path / "archive", *BRIEFLY)
    doomed = launch(PatchedServer, DIE_BEFORE.format(module, store, method=method), redis, *options)
    table, (player,) = await peers.seated(doomed, humans=1, rules=SHORT, seed=1)
    playing = asyncio.create_task(player.play_out())
    assert await asyncio.to_thread(doomed.process.wait, 60) == 9
    playing.cancel()
    assert indexed(redis) == [table]

    heir = launch(Server, redis, *options)
    await eventually(lambda: not indexed(redis))
    assert await listed(await peers.hello(heir, token=player.token)) == [table]
    assert len(copies(tmp_path / "archive", table)) == ask(redis, "XLEN", "continental:{results}:log") == 1
    assert (await record_of(heir, table)).table == table


async def test_a_game_is_listed_once_its_players_shard_takes_writes_again(launch, peers):
    cluster = Cluster(launch)
    node = launch(Server, cluster.url, "--limit", "keep_waiting_table_seconds=4")
    while True:
        table, (player,) = await peers.seated(node, humans=1, rules=SHORT, seed=1)
        shard = cluster.holder(slot_of(f"{{{player.frames[0]['player']}}}".encode()))
        if shard is not cluster.holder(slot_of(f"{{{table}}}".encode())):
            break
    ask(shard, "CONFIG", "SET", "min-replicas-to-write", 1)
    await player.play_out()
    assert await listed(player) == []
    ask(shard, "CONFIG", "SET", "min-replicas-to-write", 0)
    await until_listed(player, [table])


async def test_while_the_archive_is_away_play_goes_on_and_settling_waits(launch, peers, tmp_path):
    redis, archive = launch(Redis), tmp_path / "archive"
    server = launch(Server, redis, "--archive", archive, *BRIEFLY)
    archive.rename(tmp_path / "unmounted")
    archive.mkdir()
    table, player, ended = await finished_game(peers, server)
    await eventually(lambda: metric(server, "unsettled_games") == 1)
    assert await listed(player) == [table] and (await record_of(server, table)).totals == ended["totals"]
    assert ask(redis, "TTL", f"continental:{{{table}}}:archive") == -1 and not list(archive.iterdir())
    assert "the archive is unavailable" in server.log.read_text() and table not in server.log.read_text()

    (tmp_path / "unmounted").replace(archive)
    await eventually(lambda: copies(archive, table) and metric(server, "unsettled_games") == 0)


async def test_a_players_list_comes_in_pages_that_new_games_do_not_shift(server, peers):
    ada, rules = await peers.hello(server), SHORT | {"players": 2, "hand_size": 3, "must_lay_down": True}

    async def play():
        peer = await peers.hello(server, token=ada.token)
        table = await peer.create(rules, seed=3)
        await peer.call("join", table=table)
        await peer.call("add_bot", table=table)
        return (await peer.play_out())["at"], table

    games = [table for _, table in sorted(await asyncio.gather(*(play() for _ in range(53))), reverse=True)]
    first = await ada.call("list_games")
    await play()
    second = await ada.call("list_games", cursor=first["next"])
    assert [game["table"] for game in first["games"] + second["games"]] == games
    assert len(first["games"]) == 50 and "next" not in second
    assert "`cursor`" in (await ada.call("list_games", cursor="2"))["message"]
