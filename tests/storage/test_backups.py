"""Backups beside the happy path, on small data directories that a real Redis wrote."""

import asyncio
import io
import multiprocessing
import os
import shutil
import signal
import tarfile
import time
import tracemalloc

import pytest

from continental_server.runtime.settings import StartupError
from continental_server.store.archive import Archive
from continental_server.store.backup import restoring, taking
from continental_server.store.backup.file_format import BackupError, BackupReader
from continental_server.store.object_stores import FolderStore
from continental_server.store.redis import append_only
from continental_server.store.redis.embedded import embedded_redis
from continental_server.store.segments import PackedLog
from continental_server.store.storage import ABOUT
from tests.storage.test_embedded import client_of, socket_in
from tests.storage.test_power_cut import SET, file_in, run
from tests.support.buckets import S3
from tests.support.deployments import wait_until

TABLE = "a" * 24
GAME = f"games/aa/{TABLE}/5-0"
KEYS = sorted([ABOUT.decode(), f"continental:{{{TABLE}}}:facts"])


def back_up(file, data_dir, archive=None):
    taking.back_up(file, data_dir, str(archive or data_dir / "archive"))


def restore(file, data_dir, archive=None):
    restoring.restore(file, data_dir, str(archive or data_dir / "archive"))


def start_once(data_dir, identity):
    """Leaves what a server that nobody came to leaves."""
    run(data_dir, f"HSET {ABOUT.decode()} layout 2 archive {identity}")
    archive = Archive(str(data_dir / "archive"))
    asyncio.run(archive.write_identity(identity.encode()))
    archive.identity = identity.encode()
    return archive


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    asyncio.run(start_once(folder / "data", "club").put(TABLE, b"5-0", PackedLog(os.urandom(300), b"")))
    run(folder / "data", f"HSET continental:{{{TABLE}}}:facts archived 5-0 finished 1")
    back_up(folder / "backup", folder / "data")
    return folder


@pytest.fixture
def data(original, tmp_path):
    """A stopped server's directory, with one game in its archive."""
    return shutil.copytree(original / "data", tmp_path / "data")


@pytest.fixture
def file(original, tmp_path):
    return shutil.copy(original / "backup", tmp_path / "backup")


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new"


def assert_restored(data_dir, original):
    assert run(data_dir) == KEYS
    assert contents(data_dir / "archive") == contents(original / "data" / "archive")


def killed_at(owner, name, work, *arguments):
    """Does the work in a process that gets SIGKILL when it comes to that function."""

    def until_killed():
        setattr(owner, name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        work(*arguments)

    process = multiprocessing.get_context("fork").Process(target=until_killed)
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL


def test_a_second_backup_takes_the_firsts_place_even_inside_the_directory(data, new):
    back_up(data / "backup", data)
    run(data, "SET later 1")
    before = contents(data / "redis")
    back_up(data / "backup", data)
    assert contents(data / "redis") == before
    restore(data / "backup", new)
    assert run(new) == [*KEYS, "later"]
    assert all(folder.stat().st_mode & 0o077 == 0 for folder in new.iterdir())


def test_a_rewrite_between_reading_the_manifest_and_opening_its_files_loses_nothing(data, file, new, monkeypatch):
    def list_and_then_rewrite(folder):
        monkeypatch.undo()
        paths = append_only.listed_files(folder)
        client.bgrewriteaof()
        wait_until(lambda: not paths[0].exists())
        client.set("later", 1)
        return paths

    with embedded_redis(data) as url, client_of(socket_in(url)) as client:
        monkeypatch.setattr(append_only, "listed_files", list_and_then_rewrite)
        back_up(file, data)
    restore(file, new)
    assert run(new) == [*KEYS, "later"]


def test_a_write_in_progress_is_left_out(data, file, new, original):
    file_in(data).write_bytes(file_in(data).read_bytes() + SET[:20])
    back_up(file, data)
    restore(file, new)
    assert_restored(new, original)


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (lambda data: shutil.rmtree(data), "no server has kept games"),
        (lambda data: shutil.rmtree(data / "archive"), "name that one with --archive"),
        (lambda data: shutil.rmtree(data / "archive/games"), f"such as {TABLE}"),
        (lambda data: os.truncate(data / "archive" / GAME, 100), f"such as {TABLE}"),
        (lambda data: file_in(data).write_bytes(bytes(9) + file_in(data).read_bytes()), "is damaged at byte 0"),
    ],
)
def test_a_backup_that_would_lack_games_leaves_the_last_one(data, file, mishap, said):
    before = file.read_bytes()
    mishap(data)
    with pytest.raises((BackupError, StartupError), match=said):
        back_up(file, data)
    assert file.read_bytes() == before and not list(file.parent.glob(".*"))


def test_one_lost_game_does_not_keep_the_rest_from_being_saved_under_a_new_name(data, new, tmp_path):
    (data / "archive" / GAME).unlink()
    with pytest.raises(BackupError, match="All else is in"):
        back_up(tmp_path / "rest", data)
    restore(tmp_path / "rest", new)
    assert run(new) == KEYS


@pytest.mark.parametrize(
    ("target", "said"),
    [(".", "is a folder"), ("no/such", "no folder"), ("pipe", "not a plain file"), ("data/archive/identity", "own")],
)
def test_a_place_that_cannot_take_a_backup(data, tmp_path, target, said):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BackupError, match=said):
        back_up(tmp_path / target, data)


def test_a_killed_backup_leaves_the_last_one_and_the_next_tidies_up(data, file):
    before = file.read_bytes()
    killed_at(FolderStore, "names", back_up, file, data)
    assert file.read_bytes() == before
    assert [path.stat().st_mode & 0o077 for path in file.parent.glob(".*")] == [0]
    back_up(file, data)
    assert not list(file.parent.glob(".*"))


@pytest.mark.parametrize(
    "step", [(append_only, "encode"), (BackupReader, "games"), (os, "sync"), (restoring, "_put_in_place")]
)
def test_a_killed_restore_is_not_served_and_can_be_run_again(file, new, original, step):
    start_once(new, "another")
    killed_at(*step, restore, file, new)
    with pytest.raises(StartupError, match="restore` again"):
        run(new)
    restore(file, new)
    assert_restored(new, original)


def test_a_directory_or_an_archive_with_games_is_refused_as_it_is(data, file, new):
    def refused(said, *place):
        before = contents(data)
        with pytest.raises(BackupError, match=said):
            restore(file, *place)
        assert contents(data) == before

    refused("holds games", data)
    (data / "archive/identity").write_text("another")
    refused("another server's archive", new, data / "archive")
    shutil.rmtree(data / "redis/appendonlydir")
    refused("holds games", data)


def test_no_cut_or_changed_file_is_restored(file, new, original):
    whole = file.read_bytes()
    cut = [whole[:length] for length in (0, 1, *range(20, len(whole), 61), len(whole) - 1)]
    changed = [whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :] for at in range(len(whole) - 1, 10, -37)]
    for damaged in (*cut, *changed, whole + b"more", whole + whole, b"some notes\n"):
        file.write_bytes(damaged)
        with pytest.raises(BackupError, match="damaged"):
            restore(file, new)
        assert not any(contents(new).values())
    assert run(new) == []


def repacked(file, name, data=b"", **fields):
    """With that member added, or in place of the one of that name."""
    with tarfile.open(file) as tar:
        members = {member.name: (member, tar.extractfile(member).read()) for member in tar}
    member = tarfile.TarInfo(name)
    for field, value in {"size": len(data), **fields}.items():
        setattr(member, field, value)
    with tarfile.open(file, "w:gz", format=tarfile.GNU_FORMAT) as tar:
        for one, content in (members | {name: (member, data)}).values():
            tar.addfile(one, io.BytesIO(content))


@pytest.mark.parametrize(
    ("name", "data", "fields", "said"),
    [
        ("archive/../../outside", b"x", {}, "no part of a backup"),
        (f"archive/{GAME}/../../../../../../outside", b"x", {}, "no part of a backup"),
        ("TMP/outside", b"x", {}, "no part of a backup|not a plain file"),
        (f"archive/{GAME}", b"", {"type": tarfile.SYMTYPE, "linkname": "../outside"}, "not a plain file"),
        ("redis.aof", append_only.encode([b"config", b"get", b"dir"]), {}, "the command 'CONFIG'"),
        ("redis.aof", SET[:-1], {}, "not whole"),
        ("continental-backup.json", b'{"format": 3}', {}, "format 3: upgrade"),
        ("pax", bytes(9), {"type": tarfile.XHDTYPE}, "not a plain file"),
    ],
    ids=range(8),
)
def test_a_file_that_we_did_not_write_is_refused(file, new, tmp_path, name, data, fields, said):
    repacked(file, name.replace("TMP", str(tmp_path)), data, **fields)
    with pytest.raises(BackupError, match=said):
        restore(file, new)
    assert [name for name, content in contents(tmp_path).items() if content] == ["backup"]


def test_games_of_the_first_layout_do_not_expire_in_a_backup(new, tmp_path):
    key, old = f"continental:{{{TABLE}}}:log", tmp_path / "old"
    run(old, f"XADD {key} * a b")
    with file_in(old).open("ab") as log:  # a time that has passed since
        log.write(append_only.encode([b"PEXPIREAT", key.encode(), b"%d" % (time.time() * 1000)]))
    back_up(tmp_path / "backup", old)
    restore(tmp_path / "backup", new)
    assert run(new) == [key]


def test_memory_does_not_grow_with_the_archive(data, file, new):
    async def fill(archive):
        archive.identity = b"club"
        for number in range(16):
            await archive.put(TABLE, b"%d-1" % number, PackedLog(bytes(2**20), b""))

    asyncio.run(fill(Archive(str(data / "archive"))))
    tracemalloc.start()
    try:
        back_up(file, data)
        restore(file, new)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()
    assert contents(new / "archive") == contents(data / "archive")


def test_an_archive_goes_to_s3_and_back(launch, file, new, original, tmp_path, monkeypatch):
    s3 = launch(S3)
    for name, value in s3.client_env().items():
        monkeypatch.setenv(name, value)
    restore(file, tmp_path / "on-s3", s3.url)
    assert not (tmp_path / "on-s3/archive").exists()
    back_up(file, tmp_path / "on-s3", s3.url)
    restore(file, tmp_path / "same-bucket", s3.url)
    restore(file, new)
    assert_restored(new, original)
