import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from continental_bots import house, learning
from continental_bots.core.actions import HOUSE, LAY_DOWN, STOCK, TAKE
from continental_bots.learning.games import observe_all
from continental_bots.learning.observations import Observations
from continental_bots.simulator import play_game
from continental_rules.options import make_rules
from tests.bots.twins import SHORT_STOCK, twins

pytestmark = pytest.mark.usefixtures("compiled_core")

TWO_DEALS = {"contracts": [{"trios": 2}, {"trios": 1, "straights": 1}]}


def last_legal(observations, masks):
    """Lays down when it can, and otherwise lays off, or passes, or draws from the stock."""
    last = masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)
    return np.where(masks[:, LAY_DOWN], LAY_DOWN, np.where(last == TAKE, STOCK, last))


def run(env, steps, seed=1):
    batches = [env.reset(seed)]
    for _ in range(steps):
        batches.append(env.step(last_legal(batches[-1].observations, batches[-1].masks)))
    return learning.Batch(*map(np.stack, zip(*batches, strict=True)))


@pytest.mark.parametrize("opponents", ["easy", ["strong", "expert", "normal"], None])
def test_games_end_start_again_and_pay_the_winner(opponents):
    seen = run(learning.BatchedEnv(4, TWO_DEALS, opponents=opponents, memory=True, hints=True), 700)
    assert seen.dones.sum(axis=0).min() >= 1
    assert set(seen.seats.ravel()) == ({0} if opponents else {0, 1, 2, 3})
    assert 0 <= seen.observations.min() < seen.observations.max() <= 1
    assert not seen.rewards[~seen.dones].any() and not seen.totals[~seen.dones].any()
    rewards, totals = seen.rewards[seen.dones], seen.totals[seen.dones]
    assert rewards.sum(axis=1) == pytest.approx(1)
    assert (totals[np.arange(len(totals)), rewards.argmax(axis=1)] == totals.min(axis=1)).all()


def test_the_points_earned_in_a_game_add_up_to_its_final_lead():
    env = learning.BatchedEnv(1, TWO_DEALS | {"players": 3, "going_out_bonus": 25}, "points")
    seen = run(env, 200)
    end = seen.dones[:, 0].argmax()
    totals = seen.totals[end, 0]
    assert seen.rewards[: end + 1, 0].sum(axis=0) == pytest.approx(((totals.sum() - totals) / 2 - totals) / 100)
    assert seen.observations[end, 0, env.observations.parts["deal"]].tolist() == [1, 0]


def test_a_seed_repeats_the_games_and_each_game_has_its_own_cards():
    env = learning.BatchedEnv(3)
    first, again, other = run(env, 40), run(env, 40), run(env, 40, seed=2)
    assert np.array_equal(first.observations, again.observations)
    assert not np.array_equal(first.observations, other.observations)
    assert len({row.tobytes() for row in first.observations[0]}) == 3


@pytest.mark.parametrize(
    ("wrong", "message"),
    [(LAY_DOWN, "game 1 cannot take action 4"), (-1, "game 1"), (10**6, "game 1"), (0.0, "2 integers")],
)
def test_one_bad_action_changes_no_game(wrong, message):
    env, untouched = learning.BatchedEnv(2), learning.BatchedEnv(2)
    actions = last_legal(*env.reset(1)[:2])
    untouched.reset(1)
    with pytest.raises(ValueError, match=message):
        env.step([actions[0], wrong])
    assert np.array_equal(env.step(actions).observations, untouched.step(actions).observations)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"count": 0}, ValueError, "`count`"),
        ({"reward": "score"}, ValueError, "`reward`"),
        ({"opponents": "best"}, ValueError, "easy, normal, strong and expert, not 'best'"),
        ({"opponents": ["easy"]}, ValueError, "need 3 `opponents`"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, error, message):
    with pytest.raises(error, match=message):
        learning.BatchedEnv(**{"count": 1} | arguments)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_gymnasiums_checker_passes_the_one_seat_environment():
    check_env(learning.OneSeatEnv(TWO_DEALS, memory=True))


def test_one_seat_plays_a_game_and_says_when_it_replaced_an_action():
    env = learning.OneSeatEnv(TWO_DEALS, "points")
    env.reset(seed=1)
    assert env.step(LAY_DOWN)[-1]["illegal"]
    earned, done = 0, False
    while not done:
        _, reward, done, _, info = env.step(last_legal(None, env.action_masks()[None])[0])
        earned += reward
        assert not info["illegal"]
    assert earned == pytest.approx((info["totals"][1:].mean() - info["totals"][0]) / 100)


@pytest.mark.parametrize("preset", ["continental", "liverpool"])
def test_a_bot_gives_its_policy_what_the_environment_would(preset):
    rules, given = make_rules({"preset": preset, "contracts": [{"straights": 3}], "players": 3} | SHORT_STOCK), []
    layout = Observations(rules, memory=True, hints=True)

    def policy(*arrays):
        given[:] = arrays
        return last_legal(*arrays)

    bot = learning.as_bot(policy, memory=True, hints=True)
    with twins(rules, 1) as pair:
        for _ in pair.decisions():
            vectors, masks = observe_all(pair.games, layout, pair.actions)
            bot(pair.view, pair.prompt)
            assert abs(given[0] - vectors).max() < 1e-6 and np.array_equal(given[1], masks)
            pair.move(HOUSE)
        assert pair.game["restocks"]


def test_a_bot_plays_a_game_and_explains_an_action_outside_the_mask():
    rules = make_rules(TWO_DEALS)
    assert play_game([learning.as_bot(last_legal), *[house.easy] * 3], 1, rules).winners
    with pytest.raises(Exception, match="the policy gave 4 as its action; the mask allows"):
        play_game([learning.as_bot(lambda *_: [LAY_DOWN]), *[house.easy] * 3], 1, rules)
