"""Rules 1: cards and seats."""

from collections import Counter

import pytest

from continental_rules.cards import parse_card
from continental_rules.options import make_rules
from tests.rules.stacked import Stacked, down, drawn


def test_1_1_play_goes_to_the_left_round_four_seats():
    game, turns = Stacked(), []
    for _ in range(5):
        turns.append(game.deal.turn)
        game.idle()
    assert turns == [0, 1, 2, 3, 0]


def test_1_2_two_packs_with_two_jokers_each():
    deck = Counter(make_rules().deck)
    assert (deck.total(), deck.pop("JK"), len(deck), set(deck.values())) == (108, 4, 52, {2})


@pytest.mark.parametrize(("text", "card"), [("TH", "TH"), ("10h", "TH"), ("jk", "JK"), (" as ", "AS")])
def test_1_3_spellings(text, card):
    assert parse_card(text) == card


@pytest.mark.parametrize("text", ["", "1H", "HT", "AX", "10K", "AHH"])
def test_1_3_what_is_no_card_is_told_how_to_write_one(text):
    with pytest.raises(ValueError, match="write a rank"):
        parse_card(text)


@pytest.mark.parametrize("wild", ["JK", "AH", "AD"])
def test_1_4_jokers_and_red_aces_are_wild(wild):
    assert down(f"9C 9D {wild}").deal.melds[0].wild_places == [2]


@pytest.mark.parametrize("card", ["AS", "AC", "2H"])
def test_1_4_other_cards_are_natural(card):
    game = drawn(f"9C 9D {card}")
    with game.refuses("not_a_meld"):
        game.lay_down(f"9C 9D {card}")


@pytest.mark.parametrize(("meld", "wilds"), [("AH AD JK", [2]), ("AH JK JK 4H", [1, 2]), ("JK QD AH AD", [0, 2])])
def test_1_4_a_red_ace_that_stands_for_itself_is_natural(meld, wilds):
    assert down(meld).deal.melds[0].wild_places == wilds


def test_1_4_a_joker_is_not_a_jack():
    game = drawn("JC JK JK")
    with game.refuses("too_many_wilds"):
        game.lay_down("JC JK JK")
