import json
import shlex
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from continental_table.verify import verify
from tests.support.processes import all_end

COMMAND = [sys.executable, "-c", "from continental_cli.main import main; main()"]
BOTS = """
import os, random
from continental_bots import house, moves
print("imported")

def noisy(view, prompt):
    os.write(1, b"thinking")
    if prompt.kind == "play" and random.random() < 0.1:
        return moves.discard(prompt, set(view.hand).pop())
    return house.normal(view, prompt)

def crashes(view, prompt):
    if view.hand.count("JK") > 1:
        raise RuntimeError(f"dazzled by {view.hand}")
    return house.normal(view, prompt)

def cheats(view, prompt):
    return moves.lay_down(prompt, [["JK"] * 9]) if prompt.kind == "play" else prompt.moves[0]

def hangs(view, prompt):
    sum(range(10**15))  # no signal handler runs inside this

def dies(view, prompt):
    os._exit(3)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "short.toml").write_text("contracts = [{trios = 2}]")
    monkeypatch.chdir(tmp_path)


def run(line):
    return subprocess.run([*COMMAND, *shlex.split(line)], capture_output=True, text=True, stdin=subprocess.DEVNULL)


def test_json_is_alone_on_stdout_and_a_seed_repeats_it_on_any_number_of_cores():
    line = "arena bots.py:noisy easy --games 10 --seed 4 --json --rules short.toml --jobs"
    one, two = run(f"{line} 1"), run(f"{line} 2")
    assert one.stdout == two.stdout
    assert "thinking" in one.stderr and "10/10 games" in one.stderr
    report = json.loads(one.stdout)
    assert list(report) == ["games", "bots"] and report["games"] == 10
    assert [list(bot) for bot in report["bots"]] == [["name", "win_rate", "interval", "mean_score"]] * 2
    first, second = report["bots"]
    assert (first["name"], second["name"]) == ("bots.py:noisy", "easy")
    assert first["win_rate"] + 3 * second["win_rate"] == pytest.approx(1)


def test_a_bot_against_itself_has_par_inside_its_interval():
    report = json.loads(run("arena normal normal normal normal --games 22 --seed 1 --json --rules short.toml").stdout)
    assert [bot["interval"][0] < 0.25 < bot["interval"][1] for bot in report["bots"]] == [True] * 4


def test_house_rules_apply_and_saved_records_verify(tmp_path):
    done = run("arena strong random --games 2 --seed 1 --rules carioca --players 3 --save out/games --jobs 1")
    assert "2 games with seed 1" in done.stdout and "33.3% a seat" in done.stdout
    records = [verify(path.read_bytes()) for path in (tmp_path / "out" / "games").iterdir()]
    assert [(record.rules.preset, len(record.players)) for record in records] == [("carioca", 3)] * 2
    assert [record.players[record.winners[0]].name for record in records] == ["strong"] * 2


def test_a_crash_gives_its_traceback_and_a_command_that_repeats_it():
    failed = run("arena bots.py:crashes easy --seed 2 --rules short.toml --players 3 --jobs 1 --json")
    assert (failed.returncode, failed.stdout) == (1, "")
    report = failed.stderr[failed.stderr.index("continental: ") :]
    assert "in crashes" in report and "RuntimeError: dazzled by" in report
    assert not report.startswith("continental: game 1,")
    assert run(report.splitlines()[-1].strip().removeprefix("continental")).stderr.endswith(report)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("bots.py:cheats", ["made an illegal move", "Rule: card_not_held"]),
        ("bots.py:hangs --timeout 1", ["hung: it gave no answer in 1 s", "sum(range(10**15))", "--timeout 1"]),
        ("bots.py:dies", ["ended the interpreter with status 3"]),
        ("'exec:echo hello'", ["not a move: 'hello'", "arena easy 'exec:echo hello' --seed 1 --only 1"]),
    ],
)
def test_a_failure_is_reported_against_its_bot(spec, words):
    failed = run(f"arena easy {spec} --games 1 --seed 1")
    assert failed.returncode == 1
    for expected in [f"{shlex.split(spec)[0]} in seat", "To repeat this game", *words]:
        assert expected in failed.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("easy easy easy", "takes two SPECs"),
        ("easy stong --jobs 1", "did you mean strong?"),
        ("easy easy --games 0", "--games"),
        ("easy easy --only 3", "needs the match's --seed"),
        ("easy easy --save bots.py", "cannot make the folder"),
    ],
)
def test_a_wrong_command_gets_one_line(line, message):
    failed = run(f"arena {line}")
    assert failed.returncode and message in failed.stderr and failed.stderr.count("\n") == 1


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_match_leaves_no_process_behind(ending):
    line = "arena easy 'exec:sleep 600' --games 1 --timeout 0"
    # A shell that runs the tests in the background has them ignore SIGINT.
    restore_interrupt = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*COMMAND, *shlex.split(line)], stderr=subprocess.PIPE, preexec_fn=restore_interrupt
    ) as arena:
        while len(started := psutil.Process(arena.pid).children(recursive=True)) < 4:
            assert arena.poll() is None
            time.sleep(0.05)
        arena.send_signal(ending)
        assert b"Traceback" not in arena.communicate()[1]
    assert arena.returncode == 128 + ending
    assert all_end(started)
