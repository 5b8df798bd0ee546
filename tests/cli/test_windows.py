"""The commands with the POSIX calls taken away. No test here runs on Windows itself."""

import json
import sys
from pathlib import Path

import pytest

from continental_bots import specs
from continental_bots.drivers import programs
from tests.cli.commands import finish, one_deal_file, start, succeed
from tests.support.servers import free_port

WINDOWS = {"PYTHONPATH": Path(__file__).with_name("without_posix")}
CHILD = """
import json, sys
for line in sys.stdin:
    if moves := json.loads(line).get("prompt", {}).get("moves"):
        print(json.dumps(moves[0]), end="\\r\\n", flush=True)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "child.py").write_text(CHILD)
    (tmp_path / "brain.py").write_text("from continental_bots.house import normal")
    (tmp_path / "Łucja.py").write_text("from brain import normal as play")
    (tmp_path / "stalls.py").write_text("def play(view, prompt): sum(range(10**15))")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def test_the_arena_runs_every_kind_of_bot_and_its_record_is_told_in_a_narrow_code_page(tmp_path):
    bots = "Łucja.py:play", "exec:child.py", "stalls.py:play", "easy"
    options = "--keep-going", "--games", 1, "--timeout", 1, "--save", "out", "--json"
    report = json.loads(succeed("arena", *bots, *options, "--rules", one_deal_file(tmp_path), env=WINDOWS))
    assert [bot["forfeits"] for bot in report["bots"]] == [0, 0, 1, 0]
    (record,) = (tmp_path / "out").iterdir()
    assert "Verified" in succeed("verify", record, env=WINDOWS)
    assert "Score sheet" in succeed("replay", record, env=WINDOWS | {"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")


def test_a_bot_plays_on_a_server_and_the_terminal_table_can_be_imported(server, tmp_path):
    rules = one_deal_file(tmp_path)
    assert "★" in succeed("bot", "Łucja.py:play", "--server", server.url, "--rules", rules, env=WINDOWS)
    succeed(program=[sys.executable, "-c", "import continental_cli.terminal.sessions"], env=WINDOWS)


@pytest.mark.parametrize(
    ("command", "instead"), [("serve", "WSL"), ("demo", "watch"), ("play", "--server"), ("bot easy", "--server")]
)
def test_a_command_that_needs_a_local_server_says_what_to_do_instead(command, instead):
    nobody = f"http://127.0.0.1:{free_port()}"
    code = f"import continental_client as c, continental_cli.main as m; c.DEFAULT_SERVER = {nobody!r}; m.main()"
    status, output, errors = finish(start(*command.split(), program=[sys.executable, "-c", code], env=WINDOWS))
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert "Windows" in errors and instead in errors


def test_backslashes_and_drive_letters_stay_in_a_spec(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "IS_POSIX", False)
    line = r'"C:\Program Files\nodejs\node.exe" .\bots\new.js \\host\share'
    assert programs.split_command(line) == [r"C:\Program Files\nodejs\node.exe", r".\bots\new.js", r"\\host\share"]
    (tmp_path / r"C:\bots\BOT.PY").touch()
    source = specs.parse(r"C:\bots\BOT.PY:Net,weights=D:\runs\7.npz").source
    assert (source.place, source.name, source.parameters) == (r"C:\bots\BOT.PY", "Net", {"weights": r"D:\runs\7.npz"})
