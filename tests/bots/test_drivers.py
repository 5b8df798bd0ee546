import sys

import psutil
import pytest

from continental_bots import Bot, BotFailure, house
from continental_bots.drivers import PythonDriver
from continental_bots.drivers.child import ChildDriver
from continental_bots.drivers.processes import Child
from continental_bots.local_table import LocalTable
from continental_bots.simulator import play_game
from continental_rules.options import make_rules
from continental_table.hiding import snapshot_for, update_for
from tests.bots.positions import Position
from tests.support.processes import all_end

FIRST_MOVE = """
import json, sys
for line in sys.stdin:
    frame = json.loads(line)
    if frame["type"] == "snapshot" or frame["events"][-1]["type"] == "game_ended":
        print(frame["type"], file=sys.stderr)
    if frame.get("prompt", {}).get("moves"):
        print(json.dumps(frame["prompt"]["moves"][0]), flush=True)
"""


def child(program, timeout=60):
    return ChildDriver(Child([sys.executable, "-S", "-c", program]), timeout)


@pytest.fixture
def snapshot():
    position = Position("TH 7C")
    return snapshot_for(position.table, position.seat)


def test_after_a_reconnect_the_same_instance_sees_what_it_missed():
    class Counting(Bot):
        seen = 0

        def see(self, event):
            self.seen += 1

        def choose(self, view, prompt):
            counts.append(self.seen)
            return prompt.moves[0]

    counts, driver, local = [], PythonDriver(Counting), LocalTable(make_rules(), 1, "ABCD")
    assert driver.feed(snapshot_for(local.table, 0)) is None
    missed = update_for(local.table, local.deal(), 0)
    back = snapshot_for(local.table, 0)
    back.missed = [missed]
    assert driver.feed(back) == back.prompt.moves[0]
    driver.feed(snapshot_for(local.table, 0))
    assert counts == [len(missed.events)] * 2


def test_one_child_plays_many_games_as_the_same_bot_does_in_python(capsys):
    rules, others = make_rules({"contracts": [{"trios": 2}]}), [house.normal] * 3
    with child(FIRST_MOVE) as driver:
        for seed in (1, 2):
            in_python = play_game([lambda view, prompt: prompt.moves[0], *others], seed, rules)
            assert play_game([driver, *others], seed, rules) == in_python
    assert capsys.readouterr().err.split() == ["snapshot", "update"] * 2


def test_a_move_may_leave_out_table_and_prompt_and_come_among_blank_lines(snapshot):
    with child(r"""input(); print('\r\n\n {"type": "discard", "card": "10h"}\r')""") as driver:
        assert driver.feed(snapshot) == snapshot.prompt.moves[0]


@pytest.mark.parametrize(
    ("program", "report"),
    [
        ("input(); 1 / 0", "(?s)exited with status 1.*ZeroDivisionError"),
        ("print('thinking')", "(?s)not a move: 'thinking'.*standard error"),
        ("import os; os.write(1, b'\\xff\\n')", "not a move"),
        ("""print('{"type": "discard", "crad": "7C"}')""", "did you mean `card`"),
        ("""print('{"type": "leave", "table": "t"}')""", "not a move"),
        ("while True: print('x' * 999, end='')", "a line of over 16384 bytes"),
    ],
)
def test_a_childs_failure_is_explained(snapshot, program, report):
    with child(program) as driver, pytest.raises(BotFailure, match=report):
        driver.feed(snapshot)


@pytest.mark.parametrize("rest", ["import time; time.sleep(600)", "while True: print()"])
def test_a_child_that_stops_answering_runs_out_of_time(snapshot, rest, monkeypatch):
    monkeypatch.setattr("continental_bots.drivers.child.START_SECONDS", 0)
    monkeypatch.setattr("continental_bots.drivers.child.GRACE_SECONDS", 0)
    with child(rest, timeout=0.2) as driver, pytest.raises(BotFailure, match=r"no move in 0\.2 s"):
        driver.feed(snapshot)


def test_closing_ends_what_the_child_started(snapshot, tmp_path):
    program = f"""
import subprocess
open({str(tmp_path / "pid")!r}, "w").write(str(subprocess.Popen(["sleep", "600"]).pid))
{FIRST_MOVE}"""
    with child(program) as driver:
        driver.feed(snapshot)
        grandchild = psutil.Process(int((tmp_path / "pid").read_text()))
    assert all_end([grandchild])
