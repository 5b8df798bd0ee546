"""What the server makes of its own Redis's file after a power cut, and after worse."""

import os
import re
import shlex
import subprocess
import sys

import psutil
import pytest

from continental_server.runtime.settings import StartupError
from continental_server.store.redis import embedded
from continental_server.store.redis.embedded import bundled_binary, embedded_redis, find_binary
from tests.storage.test_embedded import client_of, socket_in
from tests.support.deployments import wait_until

SET = b"*3\r\n$3\r\nSET\r\n$4\r\nlost\r\n$5\r\nvalue\r\n"
MULTI = b"*1\r\n$5\r\nMULTI\r\n"
TORN_ENDS = {
    "zeros": bytes(4096),
    "garbage": b"\xff*\x00$9\r\nnothing of use\r\n",
    "garbage that Redis takes for a comment": b"#garbage",
    "half a command": SET[:19],
    "half a command and zeros": SET[:19] + bytes(500),
    "zeros in the last value, which Redis would load": SET[:-4] + bytes(4),
    "half a transaction": MULTI + SET,
    "half a transaction and zeros": MULTI + SET + SET[:9] + bytes(100),
}


@pytest.fixture(params=[find_binary, bundled_binary], ids=["system", "bundled"])
def either_redis(request, monkeypatch):
    binary = request.param()
    monkeypatch.setattr(embedded, "find_binary", lambda: binary)


def run(data_dir, *commands):
    """Starts Redis, and gives its keys as it found them."""
    with embedded_redis(data_dir) as url, client_of(socket_in(url)) as client:
        keys = sorted(key.decode() for key in client.scan_iter())
        for command in commands:
            client.execute_command(*command.split())
    return keys


def file_in(data_dir):
    (file,) = data_dir.rglob("*.incr.aof")
    return file


def copies_in(data_dir):
    return [copy.read_bytes() for copy in data_dir.rglob("*.torn-*")]


def test_a_torn_end_is_dropped_with_a_copy_and_a_log_line(either_redis, tmp_path, caplog):
    run(tmp_path, "SET kept 1")
    file = file_in(tmp_path)
    whole = file.read_bytes()
    for name, end in TORN_ENDS.items():
        caplog.clear()
        file.write_bytes(whole + end)
        assert run(tmp_path) == ["kept"], name
        assert file.read_bytes() == whole and whole + end in copies_in(tmp_path), name
        assert [f"dropped its last {len(end)} bytes" in line for line in caplog.messages] == [True], name
    caplog.clear()
    assert run(tmp_path) == ["kept"] and not caplog.messages and len(copies_in(tmp_path)) == len(TORN_ENDS)


def test_a_torn_end_is_dropped_when_redis_is_started_again_under_a_server(either_redis, tmp_path, caplog):
    with embedded_redis(tmp_path) as url:
        with client_of(socket_in(url)) as client:
            client.set("kept", 1)
            with file_in(tmp_path).open("ab") as file:
                file.write(MULTI + SET)
            psutil.Process(client.info()["process_id"]).kill()
        wait_until(lambda: "dropped its last" in caplog.text)
        wait_until(lambda: embedded._tell(socket_in(url), b"EXISTS kept lost") == b":1\r\n")


def test_a_file_that_lost_whole_commands_while_the_server_was_stopped_is_reported(tmp_path, caplog):
    run(tmp_path, "SET kept 1", "SET lost value")
    file = file_in(tmp_path)
    os.truncate(file, file.stat().st_size - len(SET))
    assert run(tmp_path) == ["kept"]
    assert f"{len(SET)} bytes shorter" in caplog.text


@pytest.mark.parametrize("damage", [bytes(9), b"$99999\r\nt"], ids=["zeros", "a length past the end"])
def test_damage_in_the_middle_is_refused_with_a_way_out_that_works(either_redis, tmp_path, damage):
    data_dir = tmp_path / "Ada's games"
    run(data_dir, "SET one 1", "SET two 2", "SET three 3")
    file = file_in(data_dir)
    file.write_bytes(damaged := file.read_bytes().replace(b"$3\r\ntwo\r\n", damage))
    with pytest.raises(StartupError, match="continental restore") as refusal:
        run(data_dir)
    assert file.read_bytes() == damaged and "\n" not in str(refusal.value)
    subprocess.run(shlex.split(re.search(r"`(truncate .*)`", str(refusal.value))[1]), check=True)
    assert run(data_dir) == ["one"]


def test_files_that_have_lost_their_manifest_are_not_written_over(tmp_path):
    run(tmp_path, "SET kept 1")
    before = file_in(tmp_path).read_bytes()
    next(tmp_path.rglob("*.manifest")).unlink()
    with pytest.raises(StartupError, match=r"manifest is missing.*continental restore"):
        run(tmp_path)
    assert file_in(tmp_path).read_bytes() == before


@pytest.mark.parametrize("variable", ["LANG", "LC_ALL", "LC_COLLATE"])
def test_a_locale_that_is_not_installed_does_not_stop_redis(tmp_path, monkeypatch, variable):
    """The stand-in begins as Redis 7.2 and later do."""
    stand_in = tmp_path / "redis-server"
    check = shlex.join([sys.executable, "-IS", "-c", "import _locale as l; l.setlocale(l.LC_COLLATE, '')"])
    stand_in.write_text(f'#!/bin/sh\n{check} && exec {shlex.quote(find_binary())} "$@"\n')
    stand_in.chmod(0o700)
    monkeypatch.setattr(embedded, "find_binary", lambda: str(stand_in))
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv(variable, "xx_XX.UTF-8")
    assert run(tmp_path) == []
