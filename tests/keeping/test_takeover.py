"""A data directory of layout 1 opens whole. Commit 91561bd wrote the one in layout-1, with long expiry times."""

import asyncio
import json
import shutil
from pathlib import Path

import redis

from tests.keeping.games import BRIEFLY, copies, record_of
from tests.server.peer import eventually
from tests.support.deployments import socket_of
from tests.support.servers import Server

SAMPLE = Path(__file__).with_name("layout-1")


async def test_the_first_start_takes_over_games_players_and_lists(launch, peers, tmp_path):
    shutil.copytree(SAMPLE / "redis", tmp_path / "data" / "redis")
    contents = json.loads((SAMPLE / "contents.json").read_text())
    finished, paused = contents["finished"], contents["paused"]
    server = launch(Server)
    with redis.Redis(unix_socket_path=socket_of(server), decode_responses=True) as client:
        expiring = [key for key in client.scan_iter() if client.ttl(key) > 0 and "{lobby}" not in key]
    assert expiring == []

    server.stop()
    server = launch(Server, None, *BRIEFLY)
    archive = server.data_dir / "archive"
    await eventually(lambda: copies(archive, finished["table"]) and copies(archive, paused["table"]))

    ada = await peers.hello(server, token=finished["token"])
    (row,), (row_then,) = (await ada.call("list_games"))["games"], finished["games"]
    assert ada.frames[0]["name"] == "P0" and row_then.items() <= row.items()
    assert (await record_of(server, finished["table"])).digest == finished["digest"]
    assert (await ada.call("join", table=contents["invitation"]))["seat"] == 2

    players = [await peers.hello(server, token=token) for token in paused["tokens"]]
    snapshots = [await player.call("join", table=paused["table"]) for player in players]
    assert snapshots[0]["view"]["hand"] == paused["hand"]
    ended, _ = await asyncio.gather(*(player.play_out() for player in players))
    assert (await record_of(server, paused["table"])).totals == ended["totals"]
