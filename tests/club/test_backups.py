"""A club's server backs itself up, and the club comes back from that."""

import json
import os
import time
from datetime import date, datetime
from pathlib import Path

import pytest

from continental_server.store.backup import daily
from continental_server.store.backup.file_format import BackupError
from continental_server.store.backup.folder import BackupFolder
from tests.club.clubs import Club
from tests.operations.test_backup import continental, refusal
from tests.release.test_stored_data import unpack
from tests.server.peer import eventually, metric
from tests.support.servers import Server

DAY = 24 * 60 * 60
OLD_BACKUP = Path(__file__).parents[1] / "release/0.2.0/continental.backup"


def add_backup(folder, day, at):
    folder.path.mkdir(exist_ok=True)
    folder.file_for(day).touch()
    os.utime(folder.file_for(day), (at, at))


@pytest.mark.slow
async def test_a_club_comes_back_from_its_own_daily_backup(launch, peers, tmp_path):
    club, folder = Club(launch(Server, None, "--club", "The Millers"), peers), BackupFolder(tmp_path / "data/backups")
    ada, bo = await club.admin("Ada"), await club.member("Bo")
    await club.game(ada, bo)
    await ada.call("start_season", name="Spring")
    assert await eventually(folder.newest) == (await ada.call("show_admin"))["backup_at"]
    standings = [club.http(f"/v1/club/standings{query}", ada) for query in ("", "?season=1")]
    assert len(standings[1][1]["rows"]) == 2
    club.server.stop()

    (first,) = folder.times()
    first.unlink()
    add_backup(folder, date(2020, 1, 1), time.time() - 3 * DAY)
    assert "3 days old" in await club.operator.text("status")
    server = launch(Server, None, "--open-metrics", "--workers", "2")  # with --club forgotten
    await eventually(lambda: len(folder.times()) == 2 and metric(server, "backup_age_seconds") < DAY)
    server.stop()

    (tmp_path / "new").mkdir()
    restored = Server(tmp_path / "new", None, "--keep-backups", "0")
    done = continental("restore", list(folder.times())[-1], "--data-dir", restored.data_dir)
    assert "from version" in done.stdout and "revoke INVITATION" in done.stdout, done
    club = Club(launch(lambda _: restored), peers)
    assert (await club.knock(name="Stranger"))[1]["code"] == "not_allowed" and club.http("/v1/tables")[0] == 401
    assert [club.http(f"/v1/club/standings{query}", bo) for query in ("", "?season=1")] == standings
    members = (await (await club.knock(token=ada.token))[0].call("show_admin"))["members"]
    assert [(member["name"], member["admin"]) for member in members] == [("Ada", True), ("Bo", False)]
    assert not (restored.data_dir / "backups").exists()


async def test_status_says_why_the_daily_backup_failed(launch, peers, tmp_path):
    (tmp_path / "taken").touch()
    club = Club(launch(Server, None, "--backup-dir", tmp_path / "taken"), peers)
    await eventually(lambda: "the daily backup failed" in club.server.log.read_text())
    assert metric(club.server, "backup_age_seconds") == float("inf")
    (problem,) = json.loads(await club.operator.text("status", "--json", status=1))["problems"]
    assert f"cannot write to {tmp_path / 'taken'}" in problem
    assert "its own Redis" in refusal(continental("serve", "--redis-url", "redis://127.0.0.1:1", "--keep-backups", "3"))


@pytest.mark.parametrize(
    ("last", "now", "due"),
    [("01 04:01", "02 03:59", False), ("01 23:00", "02 04:00", True), ("01 04:00", "02 19:00", True),
     ("02 19:00", "02 23:00", False), ("09 04:00", "02 05:00", True)],
)  # fmt: skip
def test_one_is_due_if_there_is_none_since_four_in_the_morning(tmp_path, last, now, due):
    last, now = (datetime.fromisoformat(f"2030-01-{moment}") for moment in (last, now))
    add_backup(folder := BackupFolder(tmp_path), last.date(), last.timestamp())
    assert daily.is_due(folder, now) == due


def test_the_oldest_go_only_once_a_new_one_is_whole(tmp_path):
    unpack(data := tmp_path / "data")
    folder, days = BackupFolder(tmp_path / "backups"), [date(2020, 1, day) for day in (1, 2, 3)]
    for day in days:
        add_backup(folder, day, day.day)
    (folder.path / "mine.backup").touch()
    (folder.path / ".continental-2020-01-04.backup.x.unfinished").touch()
    with pytest.raises(BackupError, match="nearly full"):
        daily.take(folder, 2, 10**18, data, str(data / "archive"))
    with pytest.raises(BackupError, match="not the archive"):
        daily.take(folder, 2, 0, data, str(tmp_path / "elsewhere"))
    assert len(folder.times()) == 3
    daily.take(folder, 2, 0, data, str(data / "archive"))
    kept = {
        folder.file_for(days[-1]),
        folder.file_for(date.today()),
        folder.path / "mine.backup",
        folder.path / ".lock",
    }
    assert set(folder.path.iterdir()) == kept


async def test_a_backup_from_before_the_club_does_not_open_it(launch, peers):
    club = Club(launch(Server, None, "--club", "The Millers", "--keep-backups", "0"), peers)
    club.server.stop()
    done = continental("restore", OLD_BACKUP, "--data-dir", club.server.data_dir)
    assert 'stays closed, as the club "The Millers"' in done.stdout and "invite --admin" in done.stdout, done
    assert (await club.link()).startswith(club.server.url)

    club = Club(launch(Server), peers)
    assert (await club.knock(name="Stranger"))[1]["code"] == "not_allowed" and club.http("/v1/tables")[0] == 401
    assert len((await (await club.admin()).call("show_admin"))["members"]) > 1
