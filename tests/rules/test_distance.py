from random import Random

import pytest

from continental_rules.cards import ALL_CARDS, surplus
from continental_rules.options import make_rules
from continental_rules.ruleset import Contract
from continental_rules.search import distance, find_contract
from tests.rules.test_search import random_contract


@pytest.mark.parametrize(
    ("hand", "trios", "straights", "options", "lacking"),
    [
        ("", 1, 1, {}, 7),
        ("7C 7D 7H 9C 9C 9S", 2, 0, {}, 0),
        ("7C 7D JK 9C 9C", 2, 0, {}, 1),  # one joker serves one meld
        ("5C 6C 7C 8C 8D 8H", 1, 1, {}, 1),  # and so does one eight
        ("JK JK JK JK", 0, 1, {}, 2),
        ("JK JK JK JK", 0, 1, {"wild_cap": "any"}, 1),
        ("AH AH AD", 1, 0, {}, 0),  # red aces stand for themselves
        ("AH 2H JK JK", 0, 1, {}, 0),
        ("5C 6C 7C 7D JK JK JK", 1, 1, {}, 0),  # the trio needs 7C more than the straight does
        ("QS KS AS 2S", 0, 1, {}, 1),
        ("QS KS AS 2S", 0, 1, {"turn_corner": True}, 0),
        ("5C 2D 2H 8C", 0, 1, {"wilds": ["twos"], "wild_cap": "one"}, 1),
        ("5C JK JK 8C 9C", 0, 1, {"wild_cap": "fewer"}, 0),
        ("4C 5C JK JK JK 9C TC", 0, 1, {"wild_cap": "fewer"}, 0),
    ],
)
def test_known_hands(hand, trios, straights, options, lacking):
    assert distance(hand.split(), Contract(trios, straights), make_rules(options)) == lacking


@pytest.mark.parametrize("cap", ["half", "fewer", "one", "any"])
def test_it_is_zero_for_the_contract_and_else_one_more_than_after_the_best_card(cap):
    chance = Random(cap)
    for _ in range(40):
        wilds = chance.choice([["jokers"], ["jokers", "red_aces"], ["jokers", "red_aces", "twos"]])
        rules = make_rules({"wild_cap": cap, "wilds": wilds, "turn_corner": chance.random() < 0.5})
        contract = random_contract(chance, 18)
        hand = chance.sample(rules.deck, chance.randint(2, 10))
        hand += chance.choices(sorted(rules.wild_cards), k=chance.randint(0, 6))
        hand = surplus(hand, surplus(hand, make_rules({"packs": 3}).deck))
        lacking = distance(hand, contract, rules)
        assert (lacking == 0) == bool(find_contract(hand, contract, rules)), (hand, contract, rules)
        if lacking:
            assert min(distance([*hand, card], contract, rules) for card in ALL_CARDS) == lacking - 1, hand


def test_no_longer_straight_stands_in_where_melds_must_have_their_exact_size():
    hand, rules = ["5C", "JK", "JK", "8C", "9C"], make_rules({"wild_cap": "fewer", "extra_cards": False})
    assert (distance(hand, Contract(0, 1), rules), find_contract(hand, Contract(0, 1), rules)) == (1, None)
