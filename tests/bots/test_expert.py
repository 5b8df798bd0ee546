import subprocess
import sys
from random import Random

import numpy as np
import pytest

from continental_bots import expert, house, moves
from continental_bots.core import playing
from continental_bots.core.actions import HOUSE
from continental_bots.expert import tables
from continental_bots.expert.judgement import features_of, load_decision
from continental_bots.expert.network import Network
from continental_bots.expert.training.gradients import Learner
from continental_bots.expert.training.ppo import Trainer
from continental_bots.simulator import play_game
from continental_bots.strategy.policy import routine
from continental_bots.strategy.weights import STRONG
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from tests.bots.positions import Position
from tests.bots.twins import SHORT_STOCK, twins

needs_core = pytest.mark.usefixtures("compiled_core")


def test_it_plays_without_numba():
    program = """if True:
        import sys
        sys.modules.update(numba=None, gymnasium=None, pettingzoo=None, threadpoolctl=None)
        from continental_bots import house, simulator
        from continental_rules.options import make_rules
        print(simulator.play_game([house.expert] * 2, 1, make_rules({"players": 2, "contracts": [{"trios": 2}]})))
    """
    assert "went_out" in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout


def test_the_ranking_has_every_move_and_begins_with_its_own():
    kinds = set()

    def ranker(view, prompt):
        ranking, own = expert.rank_moves(view, prompt), house.expert(view, prompt)
        gaps = [choice.disagreement for choice in ranking]
        assert ranking[0] == (own, 0) and gaps == sorted(gaps) and len(gaps) == len(prompt.moves)
        assert expert.disagreement(view, prompt, prompt.moves[0]) in gaps
        kinds.add(type(own).__name__)
        return own

    rules = make_rules({"preset": "liverpool", "contracts": [{"trios": 2}, {"straights": 2}, {"trios": 3}]})
    play_game([ranker, house.normal] * 2, 1, rules)
    assert kinds >= {"Draw", "MayI", "Pass", "LayDown", "LayOff", "Discard"}


def test_it_disagrees_more_with_a_blunder_than_with_a_matter_of_taste():
    position = Position("7C 7D JK 9C 9D KH 2S 3S 5H TD QC JS 4D")

    def against(card):
        return expert.disagreement(position.bot_view, position.prompt, moves.discard(position.prompt, card))

    assert against("JK") > 5 > min(against("KH"), against("QC"))

    position = Position("3S 8S 2D", melds=["4S 5S 6S 7S"], down=True, contract=(0, 1))
    view, prompt = position.bot_view, position.prompt
    assert expert.disagreement(view, prompt, moves.lay_off(prompt, 0, "3S")) == 0
    assert expert.disagreement(view, prompt, moves.discard(prompt, "2D")) > 5


@needs_core
@pytest.mark.parametrize("preset", PRESETS)
def test_it_is_well_above_par_against_strong_under_each_preset(preset):
    games = playing.new_games(make_rules({"preset": preset}), 100, seed=1)
    tables.seat_bot(games["seats"], "strong")
    tables.seat_bot(games["seats"][:, 0], "expert")
    tables.play_out(games)
    totals = games["seats"]["total"][:, :4]
    assert totals[:, 0].mean() < totals[:, 1:].mean()


@needs_core
@pytest.mark.parametrize("level", house.LEVELS)
@pytest.mark.parametrize(("preset", "share"), [("shanghai_ten", 0.95), ("carioca_long", 0.8)])
def test_every_level_finishes_each_deal_of_the_long_presets(level, preset, share):
    rules = make_rules({"preset": preset})
    games = playing.new_games(rules, 40, seed=1)
    tables.seat_bot(games["seats"], level)
    for _ in rules.contracts:
        tables.play_on(games, playing.NEXT_DEAL)
        assert (games["seats"]["points"][:, :4] == 0).any(axis=1).mean() >= share


@needs_core
def test_a_seed_fixes_the_training_and_it_changes_the_weights():
    def trained(seed):
        trainer = Trainer(seed, tables=16)
        trainer.round(remaining=1)
        return trainer.policy.network.output

    assert trained(1).any() and np.array_equal(trained(1), trained(1)) and not np.array_equal(trained(1), trained(2))


def test_the_gradients_are_the_slopes_of_the_scores():
    chance = np.random.default_rng(1)
    learner = Learner(3, 2, (5, 4), chance)
    learner.network = Network(*(chance.normal(size=array.shape) for array in learner.network))
    inputs, slopes = (chance.normal(size=(2, 3)), chance.normal(size=(5, 2)), np.array([2, 3])), chance.normal(size=5)
    loss = learner.scores(*inputs) @ slopes
    for weights, gradient in zip(learner.network, learner.gradients(slopes), strict=True):
        nudge = chance.normal(size=weights.shape) * 1e-7
        weights += nudge
        assert learner.scores(*inputs) @ slopes - loss == pytest.approx((gradient * nudge).sum(), rel=1e-3)
        weights -= nudge


@needs_core
@pytest.mark.parametrize(
    "options",
    [
        {"contracts": [{"trios": 2}, {"trios": 1, "straights": 2}]},
        {"preset": "shanghai", "contracts": [{"trios": 1, "straights": 1}], "going_out_bonus": 25},
        {"preset": "contract", "contracts": [{"trios": 3}, {"straights": 2}], "players": 6},
        {"preset": "shanghai", "contracts": ["a set of 4, a run of 9"], "claims_per_game": 3, "last_card": "lay_off"},
        {"contracts": [{"straights": 3}], "players": 3, "swap_wilds": "any"} | SHORT_STOCK,
    ],
)
def test_its_features_from_a_view_are_those_of_the_compiled_training(options):
    chance, compared = Random(1), 0
    with twins(make_rules(options), 1) as pair:
        playing.set_weights(pair.games["seats"], STRONG)
        for _ in pair.decisions():
            game, _ = load_decision(pair.view, pair.prompt)
            if routine(game) == HOUSE:
                # The compiled game has every hand, so this also shows that its features use no hidden card.
                compiled = tables.decisions(pair.games)
                table, rows, actions, priors = features_of(game)
                assert actions == compiled.actions.tolist()
                for ours, theirs in ((table, compiled.tables[0]), (rows, compiled.moves), (priors, compiled.priors)):
                    assert abs(ours - theirs).max() < 1e-5
                compared += 1
            pair.move(pair.lively_action(chance) if chance.random() < 0.1 else HOUSE)
    assert compared > 20
