"""The Redis that the server runs for itself."""

import os
import shutil
from signal import SIGSTOP
from urllib.parse import unquote

import psutil
import pytest
import redis as redis_py

from continental_server.store.redis.embedded import embedded_redis
from tests.server.peer import eventually
from tests.support.audit import complaints, game_in_play
from tests.support.deployments import socket_of
from tests.support.servers import Server
from tests.support.stubborn import ONE_SHORT_DEAL


def socket_in(url):
    return unquote(url.removeprefix("unix://"), errors="surrogateescape")


def client_of(socket):
    return redis_py.Redis(unix_socket_path=socket, retry=None)


def redis_of(server):
    with client_of(socket_of(server)) as client:
        return psutil.Process(client.info()["process_id"])


@pytest.mark.parametrize(
    "name", ["with spaces #1?", 'it\'s "quoted" $HOME \\ %41 @', "spelkväll 🃏", "/".join(["long" * 50] * 3)], ids=len
)
def test_any_directory_holds_the_data(tmp_path, name):
    for expected in (1, 2):
        with embedded_redis(tmp_path / name) as url, client_of(socket_in(url)) as client:
            assert client.incr("starts") == expected
    assert (tmp_path / name / "redis").stat().st_mode & 0o077 == 0


async def test_play_goes_on_after_kill_9_of_redis_and_then_of_the_server(launch):
    server = launch(Server)
    async with game_in_play(f"unix://{socket_of(server)}", [server]) as game:
        redis_of(server).kill()
        await eventually(lambda: "connected to Redis again" in server.log.read_text())
        await game.goes_on()
        redis_of(server).send_signal(SIGSTOP)  # even so it must not outlive the server
        server.kill()
        server.start()
        await game.goes_on()
    assert ["being started again" in line for line in complaints(server)] == [True]


@pytest.mark.skipif(not shutil.which("redis-server"), reason="the system has no Redis")
async def test_data_goes_back_and_forth_between_the_systems_redis_and_the_bundled_valkey(launch, peers):
    server = launch(Server)
    finished, _ = await peers.bot_game(server, ONE_SHORT_DEAL, seed=1)
    record = server.get(f"/v1/tables/{finished}/record")
    table, players = await peers.seated(server)
    tokens, served_by = [player.token for player in players], []

    for turn, rewrite in enumerate([False, False, True, True, None]):
        players = [await peers.hello(server, token=token) for token in tokens]
        for player in players:
            snapshot = await player.call("join", table=table, after=0)
        told = [event["type"] for update in snapshot["missed"] for event in update["events"]]
        await players[0].create(public=True)
        assert told.count("discarded") == turn and (await players[0].call("list_tables"))["tables"]
        assert server.get(f"/v1/tables/{finished}/record") == record and record[0] == 200
        await players[turn % 4].move("draw", source="discard")
        await players[turn % 4].move("play", type="discard")
        with client_of(socket_of(server)) as client:
            served_by.append(client.info().get("server_name", "redis"))
            if rewrite is None:
                break
            if rewrite:
                client.bgrewriteaof()
                await eventually(lambda: client.info()["aof_rewrites"] and not client.info()["aof_rewrite_in_progress"])
        server.stop()
        server.env["PATH"] = os.environ["PATH"] if turn % 2 else ""
        server.start()
    assert served_by == ["redis", "valkey", "redis", "valkey", "redis"]
