"""`continental backup` and `continental restore`, as an operator runs them."""

import asyncio
import os
import subprocess

import pytest

from continental_table.verify import verify
from tests.server.peer import eventually
from tests.storage.test_embedded import client_of
from tests.support.deployments import socket_of
from tests.support.manual import page
from tests.support.servers import CONTINENTAL, PATIENCE, Server
from tests.support.stubborn import ONE_SHORT_DEAL, Game

BRIEFLY = ("--limit", "keep_table_seconds=1", "--limit", "keep_record_seconds=1")


def continental(*words, before=(), **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith("CONTINENTAL_")}
    command = [*before, CONTINENTAL, *map(str, words)]
    return subprocess.run(command, env=env | variables, capture_output=True, text=True, timeout=PATIENCE)


def refusal(ended):
    assert ended.returncode == 1 and not ended.stdout and ended.stderr.count("\n") == 1, ended
    return ended.stderr


async def test_a_backup_taken_in_play_restores_finished_idle_and_live_games(launch, peers, tmp_path):
    server, file = launch(Server, None, *BRIEFLY), tmp_path / "club.backup"
    finished, watcher = await peers.bot_game(server, ONE_SHORT_DEAL, seed=1)
    record = server.get(f"/v1/tables/{finished}/record")[1]
    idle, (sleeper,) = await peers.seated(server, humans=1, rules=ONE_SHORT_DEAL, seed=1)
    await sleeper.move("draw", source="discard")
    for peer in (watcher, sleeper):
        await peer.socket.close()
    with client_of(socket_of(server)) as redis:
        in_redis = (f"continental:{{{idle}}}:log", f"continental:{{{finished}}}:archive")
        await eventually(lambda: not redis.exists(*in_redis))

        live, (player,) = await peers.seated(server, humans=1, rules=ONE_SHORT_DEAL, seed=1)
        saved = await player.move("draw", source="discard")
        busy = Game([server], rules={"hand_size": 6, "contracts": [{"trios": 1}] * 7})
        busy.think = 0.05
        playing = asyncio.create_task(busy.play())
        await eventually(lambda: busy.watcher.history[8:])
        told = busy.watcher.history[-1]
        variables = {"CONTINENTAL_DATA_DIR": str(server.data_dir), "PATH": ""}
        backup = asyncio.create_task(asyncio.to_thread(continental, "backup", file, **variables))
        while not backup.done():
            if not redis.info()["aof_rewrite_in_progress"]:
                redis.bgrewriteaof()
            await asyncio.sleep(0.05)
        playing.cancel()
    assert backup.result().returncode == 0, backup.result()
    assert file.stat().st_mode & 0o777 == 0o600
    later = await player.move("play", type="discard")
    assert "another server is using" in refusal(continental("restore", file, "--data-dir", server.data_dir))

    (tmp_path / "new").mkdir()
    restored = Server(tmp_path / "new", env={"PATH": ""})
    assert continental("restore", file, "--data-dir", restored.data_dir, PATH="").returncode == 0
    launch(lambda _: restored)
    assert restored.get(f"/v1/tables/{finished}/record") == (200, record)
    onlooker = await peers.hello(restored)
    assert "missed" in await onlooker.call("watch", table=busy.table, after=told["seq"], at=told["at"])
    back = await peers.hello(restored, token=player.token)
    assert "missed" in await back.call("join", table=live, after=saved["seq"], at=saved["at"])
    assert "missed" not in await back.call("join", table=live, after=later["seq"], at=later["at"])
    woken = await peers.hello(restored, token=sleeper.token)
    await woken.call("join", table=idle)
    for table, peer in ((live, back), (idle, woken)):
        await peer.play_out()
        assert verify(restored.get(f"/v1/tables/{table}/record")[1]).table == table

    # A limit on the size of files stands for a full disk.
    before = file.read_bytes()
    full = continental("backup", file, "--data-dir", restored.data_dir, before=["sh", "-c", 'ulimit -f 1; "$@"', "sh"])
    assert "File too large" in refusal(full)
    assert file.read_bytes() == before and not list(tmp_path.glob(".club*"))


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_with_a_redis_of_ones_own_the_command_says_what_to_do(command, tmp_path):
    ended = continental(command, tmp_path / "file", CONTINENTAL_REDIS_URL="redis://:hunter2@127.0.0.1:1")
    assert "with its own tools" in refusal(ended) and "hunter2" not in ended.stderr


def test_a_backup_goes_through_a_pipe_and_the_restore_says_what_is_back(server, launch, tmp_path):
    line = '"$0" backup - --data-dir "$1" | tee "$2/piped" | "$0" restore - --data-dir "$2/data"'
    ended = continental(server.data_dir, tmp_path, before=["bash", "-o", "pipefail", "-c", line])
    assert ended.returncode == 0 and "to standard output" in ended.stderr, ended
    assert all(word in ended.stdout for word in ("banned or erased", "signed-out devices", "recovery keys"))
    assert all("link PLAYER --sign-out" in told for told in (ended.stdout, page("backup")))
    assert (tmp_path / "data/archive/identity").read_bytes() == (server.data_dir / "archive/identity").read_bytes()
    launch(Server)

    cut_short = ["sh", "-c", 'head -c -9 "$1/piped" | "$0" restore - --data-dir "$1/other"']
    assert "the input is damaged" in refusal(continental(tmp_path, before=cut_short))
    to_full_disk = ["sh", "-c", '"$0" backup - --data-dir "$1" > /dev/full']
    assert "No space left" in refusal(continental(server.data_dir, before=to_full_disk))
