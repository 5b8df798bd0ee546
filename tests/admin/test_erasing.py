"""After an erasure or a deletion nothing is left, and the other players' games are whole."""

import asyncio
import json
import multiprocessing
import os
import shutil
import signal
from unittest.mock import Mock

import pytest

from continental_server.app.admin import league, players, removal, tables
from continental_server.app.admin.access import open_admin, reaching
from continental_server.runtime.settings import Settings
from continental_server.store.archive import Archive, ArchiveUnavailable
from continental_server.store.league.matches import Match, MatchSeat
from continental_server.store.object_stores import FolderStore
from continental_server.store.results import ContestResult, Result, ResultLog
from continental_server.store.rows import stamped
from continental_server.store.table_log import TableLog
from continental_server.tables.service import new_table_id
from continental_table.record import build_record
from tests.admin.commands import Operator, id_of
from tests.admin.traces import traces
from tests.keeping.games import SHORT, copies, finished_game, record_of
from tests.league.members import fetch
from tests.release.test_stored_data import CONTENTS, TOKENS, unpack
from tests.server.peer import eventually
from tests.storage.test_backups import back_up, restore
from tests.support.buckets import S3
from tests.support.deployments import ask
from tests.support.servers import Redis, Server

BO, HEDDA = (CONTENTS["players"][name]["id"] for name in ("Bo", "Hedda"))
OF_BO = ("Bodil", "Bosse", "bosse", "Bos phone")  # his name, his handle in two spellings, and his device


def run(data_dir, work, *arguments):
    async def connected(target):
        async with open_admin(target) as admin:
            return await work(admin, *arguments)

    with reaching(Settings(data_dir)) as target:
        return asyncio.run(connected(target))


async def all_games(admin):
    """Every game as it is served, but for its names."""
    store = admin.storage.tables
    finished = [build_record(t, stamped((await store.whole(store.log(t))).rows())) for t in CONTENTS["digests"]]
    unfinished = [await admin.tables.look(CONTENTS[kind]["table"]) for kind in ("idle", "rated_in_play")]
    return [(len(record.steps), record.decks, record.scores) for record in finished], [t.game.deal for t in unfinished]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original") / "data"
    unpack(folder)
    games = run(folder, all_games)
    (folder / "redis/redis.sock").unlink(missing_ok=True)
    assert {word for word, _ in traces(folder, *OF_BO)} >= {"Bodil", "Bosse", "Bos phone"}
    return folder, games


@pytest.fixture
def data(original, tmp_path):
    """A stopped server's directory, with games in every form."""
    return shutil.copytree(original[0], tmp_path / "data")


async def test_no_page_table_file_or_new_backup_has_the_names(launch, peers, data, tmp_path):
    for leftover in ("redis/appendonly.aof.1.incr.aof.torn-1", "redis/before-restore/a.aof", "archive/incoming/a"):
        (data / leftover).parent.mkdir(exist_ok=True)
        (data / leftover).write_text("Bodil")
    server, admin = launch(Server), Operator("--data-dir", data)
    ada, bo, watcher = [await peers.hello(server, token=TOKENS[name]) for name in ("Ada", "Bo", "Cy")]
    await watcher.call("watch", table=CONTENTS["finished"])
    lost = await ada.create(SHORT | {"players": 2}, hosted=True, public=True)
    for player in (ada, bo):
        await player.call("join", table=lost)
    await ada.call("start", table=lost)
    await ada.call("remove", table=lost, seat=1)
    await bo.call("list_games", unfinished=True)
    rematch = (await ada.call("rematch", table=CONTENTS["finished"]))["table"]
    before = await record_of(server, CONTENTS["finished"])

    erased = await admin("erase", BO, "--yes")
    await admin("erase", HEDDA, "--yes")
    its = [lost, rematch, CONTENTS["finished"], CONTENTS["idle"]["table"], CONTENTS["rated_in_play"]["table"]]
    assert erased["rewritten"] == sorted(its)
    assert await ada.closed() == 1012

    ada = await peers.hello(server, token=TOKENS["Ada"])
    served = [await ada.call("join", table=table, after=0) for table in its]
    assert {reply["type"] for reply in served} == {"snapshot"}
    served += [
        await ada.call("list_games"),
        await ada.call("list_games", unfinished=True),
        await ada.call("list_tables"),
    ]
    served += [fetch(server, path) for path in (f"/v1/tournaments/{CONTENTS['tournament']['id']}", "/v1/live")]
    served += [fetch(server, f"/v1/tables/{table}/record") for table in CONTENTS["digests"]]
    assert not [word for word in (*OF_BO, "Hedda", '"Bo"') if word in json.dumps(served)]
    await asyncio.to_thread(back_up, tmp_path / "backup", data)
    assert not traces(tmp_path, *OF_BO, "Hedda", "hedda")

    after = await record_of(server, CONTENTS["finished"])
    assert [player.name for player in after.players] == ["Ada", "Former player"] == served[5]["games"][0]["names"]
    assert (after.totals, len(after.steps)) == (before.totals, len(before.steps)) and after.digest != before.digest
    assert (await record_of(server, CONTENTS["rated"])).digest == CONTENTS["digests"][CONTENTS["rated"]]
    assert "no player has that id" in await admin.failure("erase", BO, "--yes")
    assert (await admin("status"))["problems"] == []


@pytest.mark.parametrize(
    "step",
    [
        (TableLog, "revise"),
        (os, "replace"),
        (TableLog, "replace_archived"),
        (ResultLog, "rename"),
        (removal, "compact"),
    ],
    ids=lambda step: step[1],
)
def test_after_a_kill_every_game_is_whole_and_a_second_run_finishes(data, original, step):
    def until_killed():
        setattr(*step, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        run(data, players.erase, BO)

    process = multiprocessing.get_context("fork").Process(target=until_killed)
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL

    async def look_and_finish(admin):
        assert await all_games(admin) == original[1]
        assert "did not finish" in (await removal.cut_short(admin.storage))[0]
        await players.erase(admin, BO)
        assert await all_games(admin) == original[1] and not await removal.cut_short(admin.storage)

    run(data, look_and_finish)
    assert not traces(data, *OF_BO)


def test_a_backup_that_an_erasure_overtakes_lacks_no_game(data, original, tmp_path, monkeypatch):
    def erase_first(store, prefix):
        monkeypatch.undo()
        run(data, players.erase, BO)
        return store.names(prefix)

    monkeypatch.setattr(FolderStore, "names", erase_first)
    back_up(tmp_path / "backup", data)
    restore(tmp_path / "backup", tmp_path / "new")
    assert run(tmp_path / "new", all_games) == original[1]
    run(tmp_path / "new", players.erase, BO)
    assert not traces(tmp_path / "new", *OF_BO)


async def test_a_damaged_game_is_named_and_all_else_is_erased(data):
    (copy,), admin = copies(data / "archive", CONTENTS["finished"]), Operator("--data-dir", data)
    copy.write_bytes(copy.read_bytes()[:-9])
    assert CONTENTS["finished"] in await admin.failure("erase", BO, "--yes")
    assert f"`erase {BO}` did not finish" in await admin.text("status", status=1)
    await admin("delete", CONTENTS["finished"], "--yes")
    await admin("erase", BO, "--yes")
    assert not traces(data, *OF_BO)


def test_a_bots_versions_go_and_its_rivals_keep_their_ratings(data):
    rivals = ["rival 1", "rival 2", "rival 3"]

    def result(number, version):
        contest = ContestResult("ladder:bots", [None] * 4, [], [], versions=[version, "theirs", None, None])
        return Result(new_table_id(), number, [BO, *rivals], ["Bosse", *rivals], [number, 1, 2, 3], [], contest=contest)

    async def play_and_erase(admin):
        storage = admin.storage
        for number, version in enumerate(("Deep 1", "1", "Deep 1", None, "Deep 3", "1")):
            await storage.results.add(result(number, version))
        await storage.league.matches.add(Match("x", "ladder:bots", "", [MatchSeat("easy", BO, version="Deep 4")]))
        await league.fold_to_end(admin)
        before = await storage.league.ratings.of("bots", *rivals)
        await players.erase(admin, BO)
        assert not traces(data, "Deep ")
        await league.rebuild_ratings(admin)
        assert all(before) and await storage.league.ratings.of("bots", *rivals) == before

    run(data, play_and_erase)
    assert traces(data, "theirs")


def test_a_deleted_game_leaves_not_even_its_id(data, tmp_path):
    gone = [CONTENTS["rated"], CONTENTS["finished"], CONTENTS["idle"]["table"]]

    async def delete_all(admin):
        for table in gone:
            await tables.delete(admin, table)

    run(data, delete_all)
    back_up(tmp_path / "backup", data)
    assert not traces(tmp_path, *(table[:14] for table in gone))
    assert not [path for path in data.rglob("*") if path.name in gone]


def test_a_game_stays_whole_if_the_archive_lets_nothing_be_deleted(data, original, monkeypatch):
    monkeypatch.setattr(FolderStore, "delete", Mock(side_effect=OSError(0, "it answers NotImplemented")))
    with pytest.raises(ArchiveUnavailable, match="NotImplemented"):
        run(data, tables.delete, CONTENTS["finished"])
    assert run(data, all_games) == original[1]


@pytest.mark.parametrize("on_s3", [False, True], ids=["no archive", "s3"])
async def test_with_a_redis_of_ones_own(launch, peers, monkeypatch, on_s3):
    redis, s3 = launch(Redis), launch(S3) if on_s3 else None
    env, archive = (s3.client_env(), ["--archive", s3.url]) if s3 else ({}, [])
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    server, admin = launch(Server, redis, *archive, env=env), Operator("--redis-url", redis.url, *archive)
    table, player, ended = await finished_game(peers, server)
    await eventually(lambda: ask(redis, "HLEN", f"continental:{{{table}}}:archive"))
    assert (await admin("erase", id_of(player), "--yes"))["rewritten"] == [table]
    record = await record_of(server, table)
    assert (record.players[0].name, record.totals) == ("Former player", ended["totals"])
    assert (await admin("tables", "--finished"))[0]["seats"][0]["name"] == "Former player"
    await admin("delete", table, "--yes")
    assert not ask(redis, "KEYS", f"*{table}*") and not (s3 and list(Archive(s3.url).objects.names("games")))
