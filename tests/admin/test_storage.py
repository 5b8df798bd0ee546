"""Which storage an operator's command reaches, and what it refuses to do there."""

import json
import shutil
from types import SimpleNamespace

from continental_server.runtime.version import VERSION
from continental_server.store.redis.embedded import embedded_redis, locked
from tests.admin.commands import Operator, id_of
from tests.keeping.games import BRIEFLY, copies, finished_game, listed, record_of
from tests.keeping.test_takeover import SAMPLE
from tests.server.peer import eventually
from tests.support.deployments import Cluster, ask
from tests.support.servers import Redis, Server, free_port


async def test_a_mistyped_place_is_refused_and_nothing_is_made_there(launch, tmp_path):
    assert "no server has kept games" in await Operator("--data-dir", tmp_path / "typo").failure("status")
    assert "no server has kept games" in await Operator("--data-dir", tmp_path).failure("tables")
    assert list(tmp_path.iterdir()) == []
    assert "cannot use Redis" in await Operator("--redis-url", f"redis://127.0.0.1:{free_port()}").failure("status")
    redis = launch(Redis)
    stranger = Operator("--redis-url", redis.url, "--archive", tmp_path / "typo")
    assert "no server of this release" in await stranger.failure("status")
    assert ask(redis, "DBSIZE") == 0 and not (tmp_path / "typo").exists()


async def test_a_directory_of_the_last_release_is_taken_over_unless_its_server_runs(launch, peers, tmp_path):
    shutil.copytree(SAMPLE / "redis", tmp_path / "data" / "redis")
    contents, admin = json.loads((SAMPLE / "contents.json").read_text()), Operator("--data-dir", tmp_path / "data")
    with embedded_redis(tmp_path / "data"):
        assert "earlier release" in await admin.failure("tables")

    status = await admin("status")
    assert (status["server_running"], status["unfinished_tables"], status["finished_games"]) == (False, 2, 1)
    paused = contents["paused"]
    banned = (await admin("show", paused["table"]))["seats"][0]["player"]
    assert (await admin("ban", banned))["tables"] == [paused["table"]]

    server = launch(Server)
    assert (await (await peers.open(server)).call("hello", token=paused["tokens"][0]))["code"] == "not_allowed"
    other = await peers.hello(server, token=paused["tokens"][1])
    assert (await other.call("join", table=paused["table"]))["view"]["seats"][0]["away"]
    assert (await record_of(server, contents["finished"]["table"])).digest == contents["finished"]["digest"]


async def test_a_server_goes_on_without_a_lost_archive_and_keeps_what_redis_had(launch, peers, tmp_path):
    server, admin = launch(Server, None, *BRIEFLY), Operator("--data-dir", tmp_path / "data")
    archive = server.data_dir / "archive"
    idle, (absent,) = await peers.seated(server, humans=1)
    await absent.socket.close()
    lost, ada, _ = await finished_game(peers, server)
    await eventually(lambda: copies(archive, idle) and copies(archive, lost))
    while (await admin("show", idle))["kept_in"] + (await admin("show", lost))["kept_in"] != ["archive"] * 2:
        pass
    assert [row["table"] for row in await admin("tables")] == [idle]
    server.stop()
    server = launch(Server)
    kept, _, _ = await finished_game(peers, server)
    await eventually(lambda: copies(archive, kept))
    assert "is not lost" in await admin.failure("forget-archive", "--yes")

    shutil.rmtree(archive)
    assert "Problem: the archive is unavailable" in await admin.text("status", status=1)
    assert [row["status"] for row in await admin("tables")] == ["unreadable"]
    assert "shut out, but" in await admin.failure("ban", id_of(absent))
    assert "stop the server" in await admin.failure("forget-archive", "--yes")
    server.stop()
    assert await admin("forget-archive", "--yes") == {"lost": 2, "kept": 1}

    server = launch(Server, None, *BRIEFLY)
    await eventually(lambda: copies(archive, kept))
    assert await record_of(server, kept) and server.get(f"/v1/tables/{lost}/record")[0] == 404
    assert await listed(await peers.hello(server, token=ada.token)) == [lost]
    assert (await admin("status"))["problems"] == [] == await admin("tables")


async def test_it_reaches_every_shard_of_a_cluster_with_the_documented_rights(launch, peers):
    cluster = Cluster(launch, masters=2)
    server, admin = launch(Server, cluster), Operator("--redis-url", cluster.url)
    ada = await peers.hello(server)
    tables = {await ada.create() for _ in range(12)}
    for table in tables:
        await ada.call("join", table=table)
    assert {row["table"] for row in await admin("tables")} == tables
    assert set((await admin("erase", id_of(ada), "--yes"))["tables"]) == tables
    assert await ada.closed() == 1008
    await admin("delete", tables.pop(), "--yes")
    status = await admin("status")
    assert (status["unfinished_tables"], status["players"]) == (11, 0)


async def test_status_goes_by_the_servers_limits_and_tries_a_write(launch, tmp_path):
    server = launch(Server, None, "--limit", "redis_memory_bytes=100000")
    admin, games = Operator("--data-dir", server.data_dir), server.data_dir / "archive/games"
    shutil.rmtree(games, ignore_errors=True)
    games.write_text("in the way")
    status = json.loads(await admin.text("status", "--json", status=1))
    assert (status["version"], status["redis_memory_limit_bytes"]) == (VERSION, 100_000)
    memory, archive = status["problems"]
    assert "Redis, is nearly full" in memory and "the archive takes no writes" in archive
    assert f"version {VERSION}" in server.log.read_text()
    assert f'continental_build_info{{version="{VERSION}"}} 1' in server.get("/metrics")[1].decode()


async def test_a_redis_that_does_not_answer_is_put_down_to_a_full_disk(tmp_path, monkeypatch):
    with locked(tmp_path) as lock:
        lock.write(bytes(tmp_path / "redis.sock"))
        lock.flush()
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        assert f"the disk of {tmp_path} is full" in await Operator("--data-dir", tmp_path).failure("status")
