"""Each bot runs its own code, with its own files and state, wherever it is loaded."""

import asyncio
import json
import random
import sys
from contextlib import ExitStack

import pytest

from continental_bots import BotFailure, house, specs
from continental_bots.simulator import play_game
from continental_client import connect, play
from continental_rules.options import make_rules
from tests.bots.commands import run
from tests.client.tables import against_bots

RULES = make_rules({"players": 2, "contracts": [{"trios": 1, "straights": 1}]})

# It has many ways to learn its level, and crashes unless they all agree.
BOT = """
import json, pathlib, pickle, importlib
import brain, parts.deep
from continental_bots import house
house.mine = brain.LEVEL

def play(view, prompt):
    import lazy
    from parts import later
    levels = {
        brain.LEVEL, parts.deep.LEVEL, lazy.LEVEL, later.LEVEL, house.mine,
        importlib.import_module("by" + "_name").LEVEL,
        pickle.loads(pickle.dumps(brain.Brain())).level,
        pathlib.Path(__file__).with_name("level.txt").read_text(),
        pathlib.Path("level.txt").read_text(),
    }
    assert levels == {"LEVEL_HERE"}, levels
    return getattr(house, brain.LEVEL)(view, prompt)
"""
ONE_FILE = """
import random
from continental_bots import house
seats = set()

def play(view, prompt, level="normal"):
    seats.add(view.seat)
    assert seats == {view.seat}, "two seats share a module"
    random.seed(1)
    return getattr(house, level)(view, prompt)

def gambles(view, prompt):
    return random.choice(prompt.moves)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for age, level in (("new", "normal"), ("old", "easy")):
        module = f"LEVEL = {level!r}\nclass Brain: level = LEVEL"
        files = dict.fromkeys(["brain.py", "lazy.py", "by_name.py", "parts/deep.py", "parts/later.py"], module)
        files |= {"bot.py": BOT.replace("LEVEL_HERE", level), "level.txt": level, "parts/__init__.py": ""}
        files["parts/member.py"] = (
            "from .deep import LEVEL\nfrom continental_bots import house\nplay = house.LEVELS[LEVEL]"
        )
        for name, text in files.items():
            (tmp_path / age / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / age / name).write_text(text)
    (tmp_path / "one.py").write_text(ONE_FILE)
    (tmp_path / "level.txt").write_text("neither's")
    (tmp_path / "short.toml").write_text("contracts = [{straights = 2}]")
    monkeypatch.chdir(tmp_path)


def moves_of(*bots):
    with ExitStack() as stack:
        drivers = [stack.enter_context(specs.load(bot).driver()) for bot in bots]
        return [step.input for step in play_game(drivers, 1, RULES).record().steps]


def test_the_arena_gives_the_result_of_the_bots_that_it_was_named():
    options = "--games 6 --seed 1 --players 2 --rules short.toml --json --jobs 1"
    own, built_in = (run(f"arena {bots} {options}") for bots in ("new/bot.py:play old/bot.py:play", "normal easy"))
    assert own.returncode == 0, own.stderr
    own, built_in = ([bot | {"name": ""} for bot in json.loads(done.stdout)["bots"]] for done in (own, built_in))
    assert own == built_in and own[0] != own[1]


@pytest.mark.parametrize(
    "bots",
    [
        ("new/bot.py:play", "old/bot.py:play"),
        ("new/parts/member.py:play", "old/parts/member.py:play"),
        ("one.py:play", "one.py:play,level=easy"),
    ],
)
def test_so_does_the_simulator(bots):
    path = sys.path[:]
    assert moves_of(*bots) == moves_of("normal", "easy") != moves_of("normal", "normal")
    assert sys.path == path and "brain" not in sys.modules and not hasattr(house, "mine")


async def test_two_bots_in_one_program_play_their_own_code_at_live_tables(server):
    async with connect(server.url) as client:
        games = [play(await against_bots(client), f"{age}/bot.py:play") for age in ("new", "old")]
        assert all(view.winners for view in await asyncio.gather(*games))


def test_a_bot_that_seeds_random_changes_nobody_elses_chance():
    state = random.getstate()
    assert moves_of("one.py:play", "one.py:gambles") == moves_of("normal", "one.py:gambles")
    assert random.getstate() == state


def test_a_bot_in_its_own_process_that_hangs_is_shown_where(tmp_path):
    (tmp_path / "new" / "slow.py").write_text("import brain\ndef play(view, prompt):\n    sum(range(10**15))")
    with (
        specs.parse("new/slow.py:play").driver(0.2) as driver,
        pytest.raises(BotFailure, match=r"(?s)hung.*sum\(range"),
    ):
        play_game([driver, house.easy], 1, RULES)
