"""Games leave Redis for the archive, and come back whole."""

import subprocess

import pytest

from tests.keeping.games import BRIEFLY, SHORT, copies, finished_game, indexed, keys_of, listed, record_of
from tests.server.peer import eventually, metric
from tests.support.buckets import S3
from tests.support.deployments import ask
from tests.support.servers import PatchedServer, Redis, Server

SHORT_LEASES = "from continental_server.store import storage\nstorage.LEASE_SECONDS = 1"
FORGETFUL = ("--limit", "keep_new_player_seconds=2,keep_player_seconds=2,keep_waiting_table_seconds=2")


def refusal_to_start(folder, *arguments):
    server = Server(folder, *arguments)
    ended = subprocess.run(server.command, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 1
    return ended.stderr.splitlines()[-1]


@pytest.mark.parametrize("kind", ["folder", "s3"])
async def test_games_and_their_players_outlast_their_time_in_redis(launch, peers, tmp_path, kind):
    redis, s3 = launch(Redis), launch(S3) if kind == "s3" else None
    archive = s3.url if s3 else tmp_path / "archive"
    server = launch(Server, redis, "--archive", archive, *BRIEFLY, *FORGETFUL, env=s3 and s3.client_env())
    over, winner, ended = await finished_game(peers, server)
    paused, (player,) = await peers.seated(server, humans=1, rules=SHORT | {"may_i": "off"}, seed=1)
    await player.move("draw", source="stock")
    before = await player.call("join", table=paused, after=0)
    peers.close()
    await eventually(lambda: "archive" not in keys_of(redis, over) and keys_of(redis, paused) == {"facts"})
    await eventually(lambda: not indexed(redis))
    ask(redis, "DEL", f"continental:{{{over}}}:log")  # as it expires half a minute after the end

    winner = await peers.hello(server, token=winner.token)
    assert await listed(winner) == [over] and (await record_of(server, over)).totals == ended["totals"]
    assert (await winner.call("join", table=over, after=0))["missed"][-1]["seq"] == ended["seq"]
    assert keys_of(redis, over) == {"facts", "presence"}

    player = await peers.hello(server, token=player.token)
    after = await player.call("join", table=paused, after=0)
    assert (after["view"], after["missed"]) == (before["view"], before["missed"])
    ended = await player.play_out()
    assert not player.events("timed_out") and await listed(player) == [paused]
    await eventually(lambda: not indexed(redis) and "archive" not in keys_of(redis, paused))
    assert (await record_of(server, paused)).totals == ended["totals"]


async def test_an_invitation_and_a_passer_by_lapse_but_not_what_is_attended(launch, peers, tmp_path):
    redis = launch(Redis)
    server = launch(Server, redis, "--archive", tmp_path / "archive", *BRIEFLY, *FORGETFUL)
    attended, players = await peers.seated(server)
    guest = await peers.hello(server)
    waited_at, forgotten = await players[0].create(), await guest.create()
    await players[0].call("watch", table=waited_at)
    await eventually(lambda: not keys_of(redis, forgotten) and forgotten not in indexed(redis))
    assert (await guest.call("join", table=forgotten))["code"] == "no_such_table"
    assert (await (await peers.open(server)).call("hello", token=guest.token))["code"] == "bad_token"
    assert "log" in keys_of(redis, waited_at) and not copies(tmp_path / "archive", attended)
    assert (await players[0].move("draw", source="discard"))["type"] == "update"
    peers.close()
    await eventually(lambda: metric(server, "tables") == 0 and not ask(redis, "PUBSUB", "SHARDCHANNELS"))


async def test_by_default_nothing_that_holds_a_game_expires(launch, peers):
    redis = launch(Redis)
    server = launch(PatchedServer, SHORT_LEASES, redis)
    over, winner, _ = await finished_game(peers, server)
    await peers.seated(server, humans=1)
    await eventually(lambda: over not in indexed(redis))
    expiring = {key for key in ask(redis, "KEYS", "*") if ask(redis, "TTL", key) > 0}
    assert expiring == {f"continental:{{{over}}}:log", f"continental:{{{over}}}:presence", "continental:{nodes}:beats"}

    organiser = await peers.hello(server)
    await organiser.create()
    assert ask(redis, "TTL", f"continental:{{{organiser.frames[0]['player']}}}:profile") > 30 * 86400

    server.stop()
    archive = server.log.parent / "added later"
    server = launch(Server, redis, "--archive", archive, *BRIEFLY)
    await eventually(lambda: copies(archive, over) and "archive" not in keys_of(redis, over))
    assert await listed(await peers.hello(server, token=winner.token)) == [over]


async def test_without_an_archive_games_are_forgotten_only_if_the_operator_says_so(launch, peers):
    redis = launch(Redis)
    server = launch(Server, redis, *BRIEFLY)
    over, winner, _ = await finished_game(peers, server)
    paused, (player,) = await peers.seated(server, humans=1)
    await player.socket.close()
    await eventually(lambda: not keys_of(redis, over) | keys_of(redis, paused) and not indexed(redis))
    assert await listed(await peers.hello(server, token=winner.token)) == []
    assert ask(redis, "XLEN", "continental:{results}:log") == 0 and not ask(redis, "KEYS", "*:seats")


async def test_a_node_starts_only_on_the_archive_that_redis_names(launch, peers, tmp_path):
    redis, ours, theirs = launch(Redis), tmp_path / "ours", tmp_path / "theirs"
    server = launch(Server, redis, "--archive", ours, *BRIEFLY)
    theirs.mkdir()
    (theirs / "identity").write_text("0123\n")
    assert "is not the archive" in refusal_to_start(tmp_path, redis, "--archive", theirs)
    assert "is empty" in refusal_to_start(tmp_path, redis, "--archive", tmp_path / "new")
    assert "--archive" in refusal_to_start(tmp_path, redis) and not (tmp_path / "new").exists()

    table, _, _ = await finished_game(peers, server)
    await eventually(lambda: copies(ours, table) and "archive" not in keys_of(redis, table))
    (copy,) = copies(ours, table)
    assert ours.stat().st_mode & 0o077 == copy.stat().st_mode & 0o077 == 0
    copy.write_bytes(copy.read_bytes()[:200] + bytes(8) + copy.read_bytes()[208:])
    assert server.get(f"/v1/tables/{table}/record")[0] == 503
    await eventually(lambda: "damaged" in server.log.read_text())
