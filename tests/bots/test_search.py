from collections import Counter
from random import Random

import numpy as np
import pytest

from continental_bots import Discard, LayDown, LayOff, Swap, house, moves
from continental_bots.core import playing
from continental_bots.core.actions import HOUSE
from continental_rules.options import make_rules
from tests.bots.positions import Position
from tests.bots.twins import SHORT_STOCK, cards_in, names, twins

HAND = "7C 7D 7H 9C 9D 9H KH 2S 3S 5H 8D QC 4D"


@pytest.fixture(scope="module")
def rollouts(compiled_core):
    from continental_bots.search import rollouts  # importing it compiles, which must wait for the shared fixture

    return rollouts


@pytest.mark.parametrize("kind", ["draw", "may_i", "play"])
def test_a_seed_gives_the_same_points_by_move_world_and_seat(rollouts, kind):
    position = Position(HAND[3 * (kind != "play") :], kind)
    view, listed = position.bot_view, position.prompt.moves
    points = rollouts(view, listed, count=40, seed=1)
    assert points.shape == (len(listed), 40, 4)
    assert (points.min(axis=2) == 0).all() and len(np.unique(points)) > 20
    assert np.array_equal(rollouts(view, listed[::-1], count=40, seed=1)[::-1], points)
    assert not np.array_equal(rollouts(view, listed, count=40, seed=2), points)


def test_hidden_cards_have_no_effect(rollouts):
    position = Position(HAND)
    before = rollouts(position.bot_view, position.prompt.moves, count=10, seed=1)
    deal = position.deal
    deal.hands[position.neighbour], deal.stock[:12] = deal.stock[:12], deal.hands[position.neighbour]
    assert np.array_equal(rollouts(position.bot_view, position.prompt.moves, count=10, seed=1), before)


def test_the_lay_down_given_is_the_one_played_and_earns_the_bonus(rollouts):
    position = Position("7C 7D 7H 7S 9C 9D 9H 2D", lay_off="later", going_out_bonus=25)
    short = moves.lay_down(position.prompt, [["7C", "7D", "7H"], ["9C", "9D", "9H"]])
    long = moves.lay_down(position.prompt, [["7C", "7D", "7H", "7S"], ["9C", "9D", "9H"]])
    mine = rollouts(position.bot_view, [short, long], count=10, seed=1)[:, :, position.seat]
    assert (mine[0] >= 0).all() and (mine[1] == -25).all()


def test_a_lay_off_may_leave_out_its_end(rollouts):
    position = Position("3S 2D", melds=["4S 5S 6S 7S"], down=True, contract=(0, 1))
    assert not rollouts(position.bot_view, [moves.lay_off(position.prompt, 0, "3S")], count=5)[..., position.seat].any()


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (Discard("local", 1, "AS"), "does not hold AS"),
        (LayOff("local", 1, 3, "7C"), "no meld 3"),
        (LayOff("local", 1, 0, "KH"), "not one of the legal moves"),
        (Swap("local", 1, 0, "KH"), "not one of the legal moves"),
        (LayDown("local", 1, [["7C", "7D", "7H"]]), "asks for 2 trios"),
        (LayDown("local", 1, [["7C", "7D", "7H"]] * 2), "cannot lay those cards"),
    ],
)
def test_a_move_that_the_seat_cannot_make_is_refused(rollouts, move, message):
    with pytest.raises(ValueError, match=message):
        rollouts(Position(HAND, melds=["KC KD KS"]).bot_view, [move], count=1)


def test_bad_arguments_are_refused_by_name(rollouts):
    position = Position(HAND)
    view, listed = position.bot_view, position.prompt.moves
    with pytest.raises(ValueError, match="`count`"):
        rollouts(view, listed, count=0)
    with pytest.raises(ValueError, match="not 'best'"):
        rollouts(view, listed, policy="best")
    with pytest.raises(TypeError, match="a rollout policy is"):
        rollouts(view, listed, policy=lambda view, prompt: prompt.moves[0])
    with pytest.raises(ValueError, match="has no move to make"):
        rollouts(position.local.views[position.neighbour], listed[1:])


def test_the_policy_decides_how_well_the_deal_is_played(rollouts):
    position = Position(HAND)

    def mean(policy):
        return rollouts(position.bot_view, position.prompt.moves[-1:], count=100, seed=1, policy=policy).mean()

    assert mean("random") > 2 * mean("normal")
    assert mean(house.strong) == mean("strong") != mean("normal")
    assert mean("random") > 2 * mean(house.expert) == 2 * mean("expert") != 2 * mean("strong")


def test_an_authors_policy_is_asked_and_checked(rollouts):
    from continental_bots.search.policies import LAY_DOWN, MAY_I, PASS

    def shy(game):
        if game.trios == 1:
            return LAY_DOWN
        if game.trios == 3:
            raise KeyError("the author's own")
        return PASS if game.phase == MAY_I else HOUSE

    def roll(policy, **options):
        position = Position(HAND, **options)
        return rollouts(position.bot_view, position.prompt.moves[-1:], count=300, seed=1, policy=policy)

    assert not np.array_equal(roll(shy), roll("normal"))
    assert np.array_equal(roll(shy, may_i="off"), roll("normal", may_i="off"))
    with pytest.raises(ValueError, match="action 4 is not legal"):
        roll(shy, contract=(1, 0))
    with pytest.raises(KeyError, match="the author's own"):
        roll(shy, contract=(3, 0))


@pytest.mark.parametrize("stock", ["turned", "reshuffled"])
def test_every_world_agrees_with_what_the_seat_has_seen(rollouts, stock, monkeypatch):
    rules, views = make_rules({"contracts": [{"straights": 3}], "players": 3, "stock": stock} | SHORT_STOCK), []
    with twins(rules, 1) as pair:
        for _ in pair.decisions():
            views.append((pair.view, pair.prompt))
            pair.move(HOUSE)
    assert any(view.stock_order or view.reshuffled for view, _ in views)

    play = playing.play

    def check_then_play(games, action, *policy):
        for game in games if action != playing.DEAL_UNSEEN else ():
            hands = [Counter(cards_in(seat["hand"])) for seat in game["seats"][:3]]
            order = names(game["stock"][: game["stock_size"]][::-1])
            assert [hand.total() for hand in hands] == [seat.cards for seat in view.seats]
            assert hands[view.seat] == Counter(view.hand) and all(hands[seat] >= view.known(seat) for seat in range(3))
            assert sum(hands, Counter(order)) == view.face_down() + Counter(view.hand)
            assert order == view.stock_order or not view.stock_order
            assert Counter(order) <= view.reshuffled or not view.reshuffled
        play(games, action, *policy)

    monkeypatch.setattr(playing, "play", check_then_play)
    for view, prompt in views[::2]:
        rollouts(view, prompt.moves[:1], count=2, seed=1)


def test_the_mean_points_are_those_of_the_python_engine(rollouts):
    position, chance, slow = Position("7C 7D 9C 9D KH KS 2S", contract=(2, 0), hand_size=6, players=2), Random(1), []
    view, move = position.bot_view, position.prompt.moves[-1]
    for _ in range(200):
        world = view.sample(chance)
        world.apply(move)
        while not world.deal_over:
            world.apply(house.normal(world.view(world.to_move), world.prompt(world.to_move)))
        slow.append(world.points)
    fast = rollouts(view, [move], count=4000, seed=1)[0]
    assert (abs(fast.mean(axis=0) - np.mean(slow, axis=0)) < 3 * fast.std(axis=0) / 200**0.5).all()
