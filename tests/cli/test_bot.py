import asyncio
import signal
import sys

import psutil
import pytest

from continental_cli.tokens import TokenStore
from continental_client import connect
from tests.cli.commands import finish, one_deal_file, start, succeed
from tests.client.tables import ONE_DEAL, QUICK
from tests.support.processes import all_end
from tests.support.servers import free_port

STUCK = """
import sys
def play(view=None, prompt=None):
    print("stuck", file=sys.stderr, flush=True)
    sum(range(10**15))
if __name__ == "__main__":
    play()
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (tmp_path / "stuck.py").write_text(STUCK)


async def test_bots_play_at_a_link_or_an_id_while_watch_tells_the_game_into_a_pipe(server):
    async with connect(server.url) as host:
        table = await host.watch(await host.create_table(rules=ONE_DEAL | {"players": 2}, timing=QUICK))
        commands = [
            start("watch", table.link),
            start("bot", "easy", table.link, "--name", "[red]Åsa"),
            start("bot", "strong", table.id, "--server", f"127.0.0.1:{server.port}", "--narrate"),
        ]
        results = [await asyncio.to_thread(finish, command) for command in commands]
    for status, output, errors in results:
        assert (status, errors) == (0, "")
        assert "Score sheet" in output
        assert "[red]Åsa" in output
    assert "Your hand" in results[2][1]
    assert "Your hand" not in results[0][1] + results[1][1]


@pytest.mark.parametrize("running", [True, False])
def test_with_no_server_named_it_uses_the_default_one_or_else_its_own(server, tmp_path, running):
    default = server.url if running else f"http://127.0.0.1:{free_port()}"
    code = f"import continental_client as c, continental_cli.main as m; c.DEFAULT_SERVER = {default!r}; m.main()"
    output = succeed("bot", "normal", "--rules", one_deal_file(tmp_path), program=[sys.executable, "-c", code])
    assert "Score sheet" in output
    assert (f"{default}/#table=" in output, "temporary" in output) == (running, not running)


def test_a_crash_is_reported_with_the_authors_traceback(server, tmp_path):
    (tmp_path / "mine.py").write_text("def broken(view, prompt):\n    return 1 / 0\n")
    status, _, errors = finish(start("bot", "mine.py:broken", "--server", server.url, cwd=tmp_path))
    assert status == 1
    assert errors.startswith("continental: mine.py:broken in seat 0 crashed")
    assert errors.count('File "') == 1
    assert "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    ("spec", "ending"),
    [
        ("exec:python stuck.py", signal.SIGTERM),
        ("exec:python stuck.py", signal.SIGHUP),
        ("stuck.py:play", signal.SIGTERM),
    ],
)
def test_a_signal_ends_a_busy_bot_too(server, tmp_path, spec, ending):
    options = {"cwd": tmp_path, "preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}  # as under nohup
    command = start("bot", spec, "--server", server.url, **options)
    assert command.stderr.readline() == "stuck\n"
    children = psutil.Process(command.pid).children(recursive=True)
    command.send_signal(ending)
    try:
        assert children and all_end(children, 10)
    finally:
        for child in filter(psutil.Process.is_running, children):
            child.kill()
        status, output, errors = finish(command)
    assert (status, errors) == (128 + ending, "")
    assert "To take the seat again" in output


async def test_a_bot_that_never_answers_ends_with_its_game_and_is_not_credited(server, tmp_path):
    async with connect(server.url) as host:
        # Seeded, since a deal can end before the seat has timed out twice.
        table = await host.create_table(rules=ONE_DEAL, timing=QUICK | {"turn_ms": 100, "window_ms": 100}, seed=1)
        for seat in (1, 2, 3):
            await host.add_bot(table, seat=seat, level="easy")
    status, output, errors = finish(start("bot", "stuck.py:play", table, "--server", server.url, cwd=tmp_path))
    assert status == 1 and "★" not in output
    assert "hung: it gave no answer, and a house bot finished the game" in errors


async def test_a_second_run_gets_the_seat_back_but_not_from_a_run_that_goes_on(server, tmp_path):
    async with connect(server.url) as host:
        table = await host.watch(await host.create_table(rules=ONE_DEAL | {"players": 3}, timing=QUICK))
        runs = []
        for seat in (0, 1):
            runs.append(start("bot", "normal", table.link))
            assert f"takes seat {seat}" in await asyncio.to_thread(runs[-1].stdout.readline)
        await asyncio.to_thread(runs[1].stdout.readline)
        runs[1].kill()
        finish(runs[1])
        kept = TokenStore(server.url)
        assert (len(kept.find("seat")), kept.path.stat().st_mode & 0o777) == (2, 0o600)
        again = start("bot", "normal", table.link)
        assert "takes seat 1" in await asyncio.to_thread(again.stdout.readline)
        await host.add_bot(table.id)
        assert [(await asyncio.to_thread(finish, run))[0] for run in (runs[0], again)] == [0, 0]
    assert not kept.find("seat")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bot", "strnog"], "did you mean strong"),
        (["bot", "easy", "nosuchtable"], "no such table"),
        (["bot", "easy", "sometable", "--rules", "spanish"], "--rules is for a new table"),
        (["bot", "easy", "--server", "127.0.0.1:{closed}"], "continental serve"),
        (["watch", "http://127.0.0.1:{closed}/"], "names no table"),
        (["play", "--name", "a\x1b[2J"], "--name holds the control character"),
        (["play"], "needs a terminal"),
    ],
)
def test_bad_input_ends_a_client_with_one_line(server, arguments, cause):
    words = [word.format(closed=free_port()) for word in arguments]
    status, _, errors = finish(start(*words, env={"CONTINENTAL_SERVER": server.url}))
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors
