from collections import Counter

import pytest

from continental_bots import Discard, LayOff, moves
from continental_bots.local_table import LocalTable
from continental_rules.options import make_rules
from tests.bots.positions import Position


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
