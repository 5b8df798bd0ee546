import re
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from continental_bots import house, learning
from continental_bots.core.actions import FIRST_DISCARD, PASS
from continental_rules.search.loading import CARD_NUMBER

GUIDE = (Path(__file__).parents[2] / "docs/bots/learning.md").read_text(encoding="utf-8")
ONE_DEAL = {"contracts": [{"trios": 1, "straights": 1}]}

# PettingZoo's advice against the dictionary that carries the mask, as in its own card games.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each", "ignore:Action mask numpy array"
)


@pytest.mark.parametrize("rules", [None, ONE_DEAL | {"preset": "liverpool", "players": 3}])
@pytest.mark.parametrize("reward", ["win", "points"])
def test_pettingzoos_api_test_passes(rules, reward):
    api_test(learning.env(rules, reward, render_mode="ansi"), num_cycles=400 if rules else 100)


def test_pettingzoos_seed_test_passes():
    seed_test(learning.env, num_cycles=100)


def test_the_guides_example_runs_and_random_play_loses(capsys):
    names = {}
    exec(re.search(r"## PettingZoo.*?```python\n(.*?)```", GUIDE, re.DOTALL)[1], names)
    assert capsys.readouterr().out.count("scored") == 4
    assert names["earned"] < 0


def test_the_guide_gives_the_sizes_of_the_spaces():
    env = learning.env()
    assert f"{env.action_space('player_0').n:,} actions" in GUIDE
    assert f"{env.observation_space('player_0')['observation'].shape[0]:,} entries" in GUIDE


@pytest.mark.parametrize(("reward", "total"), [("win", 1), ("points", 0)])
def test_the_lowest_total_earns_the_most(reward, total):
    env = learning.env(ONE_DEAL | {"swap_wilds": "any"}, reward)
    env.reset(seed=3)
    earned, scored = {}, {}
    for agent in env.agent_iter():
        _, gained, terminated, _, info = env.last()
        if terminated:
            earned[agent], scored[agent] = gained, info["total"]
        env.step(None if terminated else env.unwrapped.action_of(house.normal))
    assert sum(earned.values()) == pytest.approx(total)
    assert max(earned, key=earned.get) == min(scored, key=scored.get)


def test_the_mask_allows_the_discards_of_the_hand_and_nothing_else_is_accepted():
    env = learning.env(render_mode="ansi")
    env.reset(seed=1)
    for action in (PASS, PASS, PASS, 0):
        env.step(action)
    before = env.last()[0]
    held = {CARD_NUMBER[card] for card in env.render().rpartition(": ")[2].split()}
    assert set(np.flatnonzero(before["observation"][env.unwrapped.observations.parts["hand"]])) == held
    assert set(np.flatnonzero(before["action_mask"][FIRST_DISCARD:])) == held
    with pytest.raises(ValueError, match="the mask allows"):
        env.step(PASS)
    assert np.array_equal(env.last()[0]["observation"], before["observation"])


def test_an_observation_does_not_depend_on_hidden_cards():
    env = learning.env()
    env.reset(seed=1)
    before = env.observe("player_0")["observation"], env.observe("player_1")["observation"]
    deal = env.unwrapped._local.table.game.deal
    deal.hands[1], deal.stock[:12] = deal.stock[:12], deal.hands[1]
    assert np.array_equal(env.observe("player_0")["observation"], before[0])
    assert not np.array_equal(env.observe("player_1")["observation"], before[1])


def test_a_seed_fixes_the_episodes_that_follow_and_they_differ():
    def openings():
        env = learning.env()
        for seed in (5, None, None):
            env.reset(seed=seed)
            yield env.observe("player_0")["observation"].tobytes()

    assert list(openings()) == list(openings())
    assert len(set(openings())) == 3


def test_a_total_below_zero_stays_in_the_observation_space():
    env = learning.env({"players": 2, "hand_size": 3, "contracts": [{"trios": 1}] * 2, "going_out_bonus": 1000})
    env.reset(seed=1)
    totals = []
    for agent in env.agent_iter():
        observation, _, terminated, _, info = env.last()
        assert env.observation_space(agent).contains(observation)
        totals += info.values()
        env.step(None if terminated else env.unwrapped.action_of(house.normal))
    assert min(totals) < 0
