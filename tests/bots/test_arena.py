import json
import shlex
import signal
import subprocess
import time
from functools import partial

import psutil
import pytest

from continental_table.verify import verify
from tests.bots.commands import COMMAND, run
from tests.support.processes import all_end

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

def at_once(view, prompt):
    raise RuntimeError("not written yet")

def dies(view, prompt):
    os._exit(3)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "short.toml").write_text("contracts = [{trios = 2}]")
    monkeypatch.chdir(tmp_path)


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
    so_far = json.loads(failed.stdout)
    assert failed.returncode == 1 and so_far["games"] == so_far["failures"][0]["game"] - 1
    assert "dazzled by" in so_far["failures"][0]["details"]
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
        ("easy", "takes from 2 to"),
        ("easy stong --jobs 1", "did you mean strong?"),
        ("easy easy easy --until-decided", "compares two bots"),
        ("easy easy --resume bots.py", "is not a match"),
        ("easy easy --games 0", "--games"),
        ("easy easy --only 3", "needs the match's --seed"),
        ("easy easy --save bots.py", "cannot make the folder"),
    ],
)
def test_a_wrong_command_gets_one_line(line, message):
    failed = run(f"arena {line}")
    assert failed.returncode and message in failed.stderr and failed.stderr.count("\n") == 1


def saved(folder):
    return [verify(path.read_bytes()) for path in sorted(folder.iterdir())]


def test_the_game_that_failed_is_saved_with_each_seat_named_for_its_bot(tmp_path):
    for age in ("new", "old"):
        (tmp_path / age).mkdir()
        (tmp_path / age / "bot.py").write_text(f"{BOTS}bot = {'cheats' if age == 'new' else 'noisy'}")
    failed = run("arena new/bot.py:bot old/bot.py:bot --seed 1 --rules short.toml --players 2 --jobs 1 --save out")
    assert failed.returncode == 1 and "illegal move" in failed.stderr
    (record,) = saved(tmp_path / "out")
    names = [player.name for player in record.players]
    assert sorted(names) == ["new/bot.py:bot (forfeit)", "old/bot.py:bot"]
    seat = names.index("new/bot.py:bot (forfeit)")
    inputs = [type(step.input).__name__ for step in record.steps if getattr(step.input, "seat", None) == seat]
    left = inputs.index("LeaveSeat")
    assert (set(inputs[1:left]), set(inputs[left + 1 :])) == ({"OwnMove"}, {"BotMove"})


def test_a_bot_that_crashes_at_once_gets_no_win_from_the_house_bot_in_its_seat(tmp_path):
    done = run(
        "arena bots.py:at_once random --keep-going --games 2 --players 2 --rules short.toml --seed 1 --json --save out"
    )
    report = json.loads(done.stdout)
    assert [record.players[record.winners[0]].name for record in saved(tmp_path / "out")].count("random") < 2
    crasher, other = report["bots"]
    assert (done.returncode, crasher["win_rate"], crasher["forfeits"], other["win_rate"]) == (0, 0, 2, 1)
    assert crasher["mean_score"] >= other["mean_score"]


def test_a_field_finishes_whatever_its_bots_do(tmp_path):
    (tmp_path / "typo.py").write_text("def play(")
    (tmp_path / "stalls.py").write_text("def play(view, prompt): sum(range(10**15))")  # it takes its worker down
    spoilers = {
        "typo.py:play": "SyntaxError",
        "stalls.py:play": "hung",
        "bots.py:dies": "status 3",
        "exec:true": "exited",
    }
    done = run(f"arena normal {' '.join(spoilers)} --keep-going --games 5 --players 2 --rules short.toml --timeout 1")
    assert done.returncode == 0
    assert done.stdout.splitlines()[1].split()[:5] == ["normal", "2", "0", "2", "100.0%"]
    for spec, problem in spoilers.items():
        assert problem in done.stdout.partition(f"{spec} forfeited 2 of its 2 games.")[2].partition("\n")[0]


def test_an_interrupted_match_reports_what_it_has_and_resumes_to_the_same_result(tmp_path):
    (tmp_path / "waits.py").write_text(
        "import os, time\nfrom continental_bots import house\n"
        "def play(view, prompt):\n"
        "    if prompt.moves[0].table == 'game-4' and 'STALL' in os.environ:\n"
        "        print('stalled')\n"
        "        time.sleep(600)\n"
        "    return house.normal(view, prompt)\n"
    )
    line = "arena waits.py:play easy --games 6 --seed 3 --rules short.toml --json --timeout 0"
    words = ["env", "STALL=1", f"TMPDIR={tmp_path}", *COMMAND, *shlex.split(line), "--jobs", "1"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as arena:
        assert {"stalled\n", "Seed 3: 3/6 games\n"} <= {arena.stderr.readline() for _ in range(4)}
        arena.terminate()
        output, errors = arena.communicate()
    assert (json.loads(output)["games"], json.loads(output)["interrupted"]) == (3, True)
    assert run(errors.splitlines()[-1].strip().removeprefix("continental")).stdout == run(line).stdout


def test_a_match_is_extended_with_only_the_games_that_it_lacks(tmp_path):
    line = "arena normal easy --rules short.toml --jobs 1 --json --resume kept.jsonl --games"
    run(f"{line} 2")
    assert json.loads(run(f"{line} 5 --save out").stdout)["games"] == 5
    assert [record.table for record in saved(tmp_path / "out")] == ["game-3", "game-4", "game-5"]


def test_until_decided_stops_early_at_the_same_set_on_any_number_of_cores():
    line = "arena normal random --until-decided --seed 1 --players 2 --rules short.toml --json --jobs"
    one, two = (json.loads(run(f"{line} {jobs}").stdout) for jobs in (1, 2))
    assert one == two
    assert one["decision"]["verdict"] == "better" and one["games"] < 100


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


def test_no_gain_is_reported_before_a_whole_set_has_been_played():
    line = "arena normal easy --until-decided --games 3 --rules short.toml --jobs 1"
    done = run(line)
    assert "gain" not in done.stdout + done.stderr and "Undecided" in done.stdout
    assert json.loads(run(f"{line} --json").stdout)["decision"]["gain"] is None


def test_a_bot_that_fails_to_load_leaves_the_others_timings_and_a_command_gets_a_short_name(tmp_path):
    (tmp_path / "typo.py").write_text("def play(")
    command = "'exec:env KEY=1.5 python -S ./typo.py --level 3'"
    done = run(f"arena normal typo.py:play {command} --keep-going --games 1 --players 3 --rules short.toml --save out")
    rows = {line.split()[0]: line.split()[-2:] for line in done.stdout.splitlines()[1:4]}
    assert rows["typo.py"] == rows["typo.py:play"] == ["-", "-"] and "-" not in rows["normal"]
    assert "typo.py (forfeit)" in [player.name for player in saved(tmp_path / "out")[0].players]


def test_a_claim_that_the_ladder_would_not_wait_for_is_reported(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\nfrom continental_bots import house\nwaits = [1.05]\n"
        "def play(view, prompt):\n"
        "    if prompt.kind == 'may_i' and waits:\n"
        "        return time.sleep(waits.pop()) or prompt.moves[0]\n"
        "    return house.easy(view, prompt)\n"
    )
    assert "1 of slow.py:play's answers missed" in run("arena slow.py:play easy --games 1 --rules short.toml").stdout
