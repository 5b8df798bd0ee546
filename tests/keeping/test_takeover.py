"""Earlier layouts of keys are taken over. Commit 91561bd wrote the sample in layout-1, with long expiry times."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
import redis

from continental_server.runtime.settings import Settings, StartupError
from continental_server.store.jobs import JobKind
from continental_server.store.storage import ABOUT, open_storage
from continental_server.tables import takeover
from continental_server.tables.takeover import layout_2
from tests.keeping.games import BRIEFLY, copies, record_of
from tests.server.peer import eventually
from tests.support.deployments import ask, socket_of
from tests.support.servers import Redis, Server

SAMPLE = Path(__file__).with_name("layout-1")


async def test_the_first_start_takes_over_games_players_and_lists(launch, peers, tmp_path):
    shutil.copytree(SAMPLE / "redis", tmp_path / "data" / "redis")
    contents = json.loads((SAMPLE / "contents.json").read_text())
    finished, paused = contents["finished"], contents["paused"]
    server = launch(Server)
    with redis.Redis(unix_socket_path=socket_of(server), decode_responses=True) as client:
        expiring = [key for key in client.scan_iter() if client.ttl(key) > 0 and "{lobby}" not in key]
    archive = server.data_dir / "archive"
    # A sweeper may have archived the finished game already, and Redis's copy is then meant to go.
    assert [key for key in expiring if not (finished["table"] in key and copies(archive, finished["table"]))] == []

    server.stop()
    server = launch(Server, None, *BRIEFLY)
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


async def test_a_node_of_the_last_release_is_noticed_by_the_job_that_it_takes(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(layout_2, "PROBE_SECONDS", 0.3)
    server, agenda = launch(Redis), "continental:{league}:agenda"
    ask(server, "HSET", ABOUT, "layout", 2)
    ask(server, "ZADD", "continental:{league}:later", 1e15, "tournament cup")
    async with open_storage(Settings(tmp_path, redis_url=server.url), server.url) as storage:
        starting = asyncio.create_task(takeover.prepare(storage, shared=True))
        while not ask(server, "ZPOPMIN", agenda):
            await asyncio.sleep(0.01)
        with pytest.raises(StartupError, match=r"0\.2\.0 is using this Redis"):
            await starting
        assert await takeover.layout_of(storage) == 2

        await takeover.prepare(storage, shared=True)
        assert await takeover.layout_of(storage) == 3 and not ask(server, "EXISTS", agenda)
        (job,), _ = await storage.jobs.claim(storage.jobs.tournaments, {JobKind.TOURNAMENT: 0}, 4)
        assert job.id == "cup"
