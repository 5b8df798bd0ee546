"""The programs in the guides to search and learning, run briefly."""

import re
import runpy
import sys
from functools import partial

import numpy as np
import pytest

from continental_bots import house, learning
from continental_bots.simulator import play_game
from continental_rules.options import make_rules
from continental_table.record import encode_record
from tests.docs.pages import EXAMPLES, blocks

pytestmark = pytest.mark.usefixtures("compiled_core")

ONE_DEAL = make_rules({"contracts": [{"trios": 1, "straights": 1}]})


@pytest.mark.parametrize(
    ("page", "program"),
    [("search", "search_bot"), ("search", "rollout_policy")],
)
def test_the_page_shows_the_example(page, program):
    assert (EXAMPLES / f"{program}.py").read_text(encoding="utf-8") in blocks(f"docs/bots/{page}.md", "python")


def test_the_search_bot_plays_and_sometimes_overrules_normal():
    searcher, overruled = partial(runpy.run_path(str(EXAMPLES / "search_bot.py"))["searcher"], count=30), []

    def watched(view, prompt):
        move = searcher(view, prompt)
        overruled.append(move != house.normal(view, prompt))
        return move

    assert play_game([watched] * 4, 1, ONE_DEAL).deals[0].reason == "went_out"
    assert 0 < sum(overruled) < len(overruled) / 2


def test_the_bot_with_its_own_rollout_policy_plays():
    bot = runpy.run_path(str(EXAMPLES / "rollout_policy.py"))["fewest_points"]
    assert play_game([bot, *[house.normal] * 3], 1, ONE_DEAL).deals[0].reason == "went_out"


def test_the_training_script_learns_and_its_bot_plays(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["train_policy.py", "2"])
    runpy.run_path(str(EXAMPLES / "train_policy.py"), run_name="__main__")
    first, second = (float(line.split()[-1]) for line in capsys.readouterr().out.splitlines())
    assert second > first + 2
    script = runpy.run_path(str(EXAMPLES / "train_policy.py"))
    assert play_game([script["bot"], *[house.easy] * 3], 1).winners


def test_records_give_what_a_policy_would_have_been_shown_and_a_clone_learns_from_them(tmp_path, monkeypatch, capsys):
    shown = []

    def first_allowed(observations, masks):
        shown.append((observations[0].copy(), masks[0].copy(), masks[0].argmax()))
        return shown[-1][2]

    record = play_game([learning.as_bot(first_allowed, memory=True), *[house.normal] * 3], 1, ONE_DEAL).record()
    data = learning.from_records([record, record], names="Seat 0", memory=True)
    for found, expected in zip(data, zip(*shown * 2, strict=True), strict=False):
        assert np.array_equal(found, expected)
    assert data.games.tolist() == [0] * len(shown) + [1] * len(shown)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_bytes(encode_record(play_game([house.normal] * 4, 1).record()))
    with pytest.raises(ValueError, match="other spaces"):
        learning.from_records([record, tmp_path])
    train = runpy.run_path(str(EXAMPLES / "clone_bot.py"))["train"]
    train.__globals__.update(STEPS=500, BATCH=64)
    train(".")
    assert int(re.search(r"(\d+)%", capsys.readouterr().out)[1]) > 75
    assert play_game([train.__globals__["bot"], *[house.easy] * 3], 2).winners
