"""The JavaScript bot helpers, held against Python's."""

import random

from continental_rules.presets import PRESETS
from tests.js.hands import RULE_SETS, compare, random_cases
from tests.rules.test_search import close_call, lay_downs, random_contract


def answer_for(preset, cards, deal=1):
    rule_set, cards = list(PRESETS).index(preset), cards.split()
    case = {"rule_set": rule_set, "hand": cards, "contract": RULE_SETS[rule_set].contract(deal), "listed": cards[:5]}
    return compare([case])[0]


def test_they_agree_on_random_hands():
    answers = compare(random_cases(640, seed=2))
    assert {answer["distance"] for answer in answers} >= {0, 1, 2, 3, 4, 5}
    assert {len(answer["placings"]) for answer in answers} >= {0, 1, 2, 3}


def test_a_wild_two_counts_as_itself_in_its_own_place():
    for cards, straights in (("4H 5H 2H 2C", ["2H 2C 4H 5H"]), ("3S 4S 2S 2C", ["2C 2S 3S 4S", "2S 3S 4S 2C"])):
        assert [" ".join(placing[-1]) for placing in answer_for("shanghai", cards)["placings"]] == straights


def test_a_wild_ace_can_serve_in_a_trio_or_a_straight():
    assert answer_for("continental", "AC AC AS 3S 3C 3H 8H 9H TH AH KS 5D", deal=5)["distance"] == 0


def test_a_distance_of_0_agrees_with_brute_force():
    chance, cases = random.Random(3), []
    for rule_set, rules in 3 * list(enumerate(RULE_SETS[:-1])):
        contract = random_contract(chance, 10)
        cases.append(
            {"rule_set": rule_set, "hand": close_call(chance, contract, rules), "contract": contract, "listed": []}
        )
    holds = [bool(lay_downs(case["hand"], case["contract"].parts[::-1], RULE_SETS[case["rule_set"]])) for case in cases]
    assert [answer["distance"] == 0 for answer in compare(cases)] == holds
    assert set(holds) == {True, False}
