import pickle
import random
from collections import Counter

import pytest

from continental_bots import Bot, BotView, Discard, LayOff, house, moves
from continental_bots import local_table as local_tables
from continental_bots.local_table import LocalTable
from continental_bots.simulator import play_game
from continental_rules.options import make_rules
from continental_table.hiding import view_for
from tests.bots.positions import Position
from tests.rules.stacked import Stacked, down
from tests.support.games import LoggedTable, random_entries


def test_helpers_describe_the_hand():
    view = Position("7C 7D JK 9C 9D KH", melds=["4S 5S 6S 7S", "KC KD KS"]).bot_view
    assert (view.distance(), view.distance(view.hand_with("9S")), view.distance(view.hand_without("JK"))) == (1, 0, 2)
    assert view.find_contract() is None
    assert sorted(map(len, view.find_contract(view.hand_with("9S")))) == [3, 3]
    assert view.fits("3S") == [(0, "low")]
    assert view.fits("JK") == [(0, "low"), (0, "high"), (1, None)]
    assert view.fits("9C") == []
    assert (view.points("JK", "KH"), view.is_wild("AH"), view.is_wild("AS")) == (60, True, False)
    assert [seat.down for seat in view.opponents] == [True, False, False]


def test_unseen_cards_are_those_of_the_stock_and_the_other_hands():
    local = LocalTable(make_rules(), 1, "ABCD")
    local.deal()
    deal = local.table.game.deal
    assert local.views[0].unseen() == Counter(deal.stock + deal.hands[1] + deal.hands[2] + deal.hands[3])
    assert Position("7C 7C", melds=["KC KC KS"]).bot_view.unseen().keys().isdisjoint({"7C", "KC"})


def test_the_best_lay_down_counts_the_lay_offs_after_it():
    # Three trios are in hand, and the kings can go on the table's.
    view = Position("KH KH KS 4C 4D 4S 9C 9D 9H 2S", melds=["KC KD KS"]).bot_view
    assert sorted(meld[0][0] for meld in view.best_lay_down()) == ["4", "9"]
    assert Position("4C 4D 4S 9C 9D 9H").bot_view.best_lay_down() is None  # no card to discard


def test_no_card_is_offered_after_the_draw():
    assert Position("7C", kind="may_i", offered="9H").bot_view.offered == "9H"
    with pytest.raises(LookupError, match="no card is on offer"):
        _ = Position("7C").bot_view.offered


def test_moves_answer_the_prompt_and_accept_cards_as_people_write_them():
    prompt = Position("TH KH", melds=["KC KD KS"], down=True).prompt
    assert moves.discard(prompt, "10h") in moves.listed(prompt, Discard)
    assert moves.listed(prompt, LayOff) == [moves.lay_off(prompt, 0, "kh")]
    with pytest.raises(ValueError, match="not 'pile'"):
        moves.draw(prompt, "pile")


def seen(game, seat):
    return BotView.of(seat, view_for(game.table, seat))


def test_a_view_remembers_what_was_taken_thrown_and_passed():
    game = Stacked("KS QD", top="2C 3C 4C 5C")
    game.pass_(1)
    game.claim(2)
    game.decline()
    game.discard("KS")
    game.take()
    view = seen(game, 3)
    assert [view.known(seat) for seat in range(4)] == [{}, {"KS": 1}, {"8S": 1}, {}]
    assert [view.passed(seat) for seat in range(4)] == [["8S"], ["8S"], [], []]
    assert [view.thrown(seat) for seat in range(4)] == [["KS"], [], [], []]
    assert view.face_down() - view.unseen() == {"KS": 1, "8S": 1}
    game.discard("KS")
    assert (seen(game, 3).known(1), view.known(1)) == ({}, {"KS": 1})


def test_a_swapped_wild_is_known():
    game = down("5C 5D JK", "5H KS", swap_wilds="any")
    game.swap(0, "5H")
    assert seen(game, 1).known(0) == {"8S": 1, "JK": 1}
    assert seen(game, 1).went_down_this_turn


def test_a_turned_stock_is_known_in_order_and_so_is_what_is_drawn_from_it():
    game = Stacked("KS QD", top="2C 3C")
    for _ in range(2):
        game.draw()
        game.discard()
    assert seen(game, 0).stock_order == []
    game.draw()
    view = seen(game, 0)
    assert (view.stock_order, view.known(2), view.restocks) == (["2C", "3C"], {"8S": 1}, 1)


@pytest.mark.parametrize("stock", ["turned", "reshuffled"])
def test_all_that_a_view_claims_to_know_is_true(stock):
    rules = {"players": 3, "packs": 1, "hand_size": 11, "contracts": [{"straights": 2}] * 3, "stock": stock}
    game, renewed = LoggedTable(rules=rules | {"swap_wilds": "any"}), 0
    for entry in random_entries(game, random.Random(1)):
        if not game.offer(entry) or not game.table.game:
            continue
        deal, view = game.table.game.deal, seen(game, 0)
        assert all(view.known(seat) <= Counter(deal.hands[seat]) for seat in range(3))
        assert view.stock_order == (deal.stock[::-1] if deal.restocks and stock == "turned" else [])
        placed = view.known(1) + view.known(2) + Counter(view.stock_order)
        assert view.unseen() + placed == Counter(deal.stock + deal.hands[1] + deal.hands[2])
        if deal.restocks and stock == "reshuffled":
            assert Counter(deal.stock) <= view.reshuffled
        renewed += deal.restocks > 0
    assert renewed


def test_a_kept_view_stays_as_it_was_and_is_the_same_through_a_mirror_and_a_pickle():
    rules = make_rules({"contracts": [{"trios": 2}]})
    read_at_once, unread, mirrored = [], [], []

    def play(keep):
        def bot(view, prompt):
            keep(view)
            return prompt.moves[0]

        return bot

    class Listening(Bot):
        choose = staticmethod(play(mirrored.append))

        def see(self, event):
            pass

    for bot in (play(lambda view: read_at_once.append(pickle.dumps(view))), play(unread.append), Listening):
        play_game([bot, *[house.easy] * 3], 1, rules)
    assert list(map(pickle.loads, read_at_once)) == unread == mirrored
    assert len(set(unread)) > 5


def test_a_bot_that_reads_nothing_costs_no_view(monkeypatch):
    made = []
    monkeypatch.setattr(local_tables, "view_for", lambda *arguments: made.append(arguments))
    result = play_game([lambda view, prompt: prompt.moves[0]] * 4, 1, make_rules({"contracts": [{"trios": 2}]}))
    assert result.moves and not made
