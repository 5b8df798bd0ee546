"""The environments as Gymnasium's tools use them."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from continental_bots import learning
from continental_bots.core.actions import LAY_DOWN, PASS
from tests.bots.test_batched import TWO_DEALS, last_legal

pytestmark = pytest.mark.usefixtures("compiled_core")

COPIES = pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])


def episode(env):
    """From where the game stands: the rewards, and the last observation and info."""
    rewards, done = [], False
    while not done:
        observation, reward, done, _, info = env.step(last_legal(None, env.unwrapped.action_masks()[None])[0])
        rewards.append(reward)
    return rewards, observation, info


@COPIES
def test_a_copy_of_an_environment_pays_what_the_original_does(copied):
    env = learning.OneSeatEnv(TWO_DEALS, "points")
    env.reset(seed=1)
    twin = copied(env)
    assert episode(twin)[0] == episode(env)[0]

    env = learning.BatchedEnv(2, TWO_DEALS, "points")
    twin, earned = copied(env), 0
    ours, theirs = env.reset(1), twin.reset(1)
    for _ in range(150):
        ours, theirs = env.step(last_legal(*ours[:2])), twin.step(last_legal(*theirs[:2]))
        assert all(map(np.array_equal, ours, theirs))
        earned += abs(ours.rewards).sum()
    assert earned


@COPIES
def test_a_copy_of_the_pettingzoo_environment_plays_on_as_the_original_does(copied):
    def observations(env):
        for _ in env.agent_iter(60):
            observation = env.last()[0]
            yield observation["observation"].tobytes()
            env.step(last_legal(None, observation["action_mask"][None])[0])

    env = learning.env(TWO_DEALS)
    env.reset(seed=1)
    list(observations(env))
    assert list(observations(copied(env))) == list(observations(env))


def test_an_episode_ends_with_the_view_of_its_own_game():
    env = learning.OneSeatEnv(TWO_DEALS)
    env.reset(seed=1)
    _, observation, info = episode(env)
    parts = env.observations.parts
    assert observation[parts["deal"]].tolist() == [0, 1] and not observation[parts["prompt"]].any()
    assert observation[parts["seats"]][2::6] * 1000 == pytest.approx(info["totals"])
    with pytest.raises(RuntimeError, match="call `reset`"):
        env.step(PASS)


def test_gymnasium_makes_it_by_name_and_with_no_render_mode():
    env = gymnasium.make("continental_bots.learning:Continental-v0", rules=TWO_DEALS, render_mode=None)
    env.reset(seed=1)
    assert len(episode(env)[2]["totals"]) == 4


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_vector_environment_starts_each_game_again_as_its_mode_says(mode):
    games = gymnasium.make_vec("Continental-v0", 3, rules=TWO_DEALS, reward="points", autoreset_mode=mode)
    env, deal, ends = RecordEpisodeStatistics(games), games.observations.parts["deal"], 0
    _, info = env.reset(seed=1)
    ended = np.zeros(3, bool)
    for _ in range(300):
        observations, rewards, dones, _, info = env.step(last_legal(None, info["action_mask"]))
        assert env.observation_space.contains(observations) and not info["illegal"].any()
        assert (observations[dones if mode == "SameStep" else ended][:, deal] == [1, 0]).all()
        assert mode == "SameStep" or not (rewards[ended].any() or dones[ended].any())
        for game in np.flatnonzero(ended := dones):
            last, ending = (info["final_obs"], info["final_info"]) if mode == "SameStep" else (observations, info)
            totals = ending["totals"][game]
            assert last[game][deal].tolist() == [0, 1]
            assert info["episode"]["r"][game] == pytest.approx((totals[1:].mean() - totals[0]) / 100, abs=1e-5)
            ends += 1
    assert ends > 3


def test_a_reset_mask_leaves_the_other_games_as_they_are():
    env = learning.VectorEnv(2)
    before, _ = env.reset(seed=1)
    after, _ = env.reset(seed=2, options={"reset_mask": np.array([False, True])})
    assert (before == after).all(axis=1).tolist() == [True, False]
    assert env.step(np.array([LAY_DOWN, env.action_masks()[1].argmax()]))[-1]["illegal"].tolist() == [True, False]


def test_maskable_ppo_trains_on_the_vector_environment():
    contrib = pytest.importorskip("sb3_contrib", reason="sb3-contrib is not installed")
    from continental_bots.learning.sb3 import VecEnv

    model = contrib.MaskablePPO("MlpPolicy", VecEnv(4, TWO_DEALS), n_steps=128, n_epochs=1, seed=1).learn(512)
    assert model.rollout_buffer.episode_starts.sum() > 4
