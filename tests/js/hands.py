"""Compares the JavaScript helpers with Python's on random hands: `python -m tests.js.hands [COUNT [SEED]]`."""

import json
import random
import sys
from collections import Counter
from itertools import permutations

import msgspec

from continental_rules.cards import JOKER, RANKS, SUITS, surplus
from continental_rules.melds import fits, swap_place
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.reading import read_meld
from continental_rules.refusals import IllegalMove
from continental_rules.search import distance
from tests.js.node import HERE, run
from tests.rules.test_search import close_call, random_contract

# No preset has wilds with ranks under a loose cap, where a list of cards has the most readings.
LOOSE = {"wilds": ["jokers", "red_aces", "twos"], "wild_cap": "any", "swap_wilds": "any"}
RULE_SETS = [make_rules(options) for options in (*({"preset": name} for name in PRESETS), LOOSE)]
RULE_SETS += [
    make_rules(LOOSE | options)
    for options in (
        {"turn_corner": True},
        {"wild_cap": "half", "cap_lay_offs": False, "packs": 4},
        {"wild_cap": "fewer", "turn_corner": True, "packs": 4},
        {"wild_cap": "fewer", "extra_cards": False},
    )
]


def random_case(chance, number):
    """A hand, and a list of cards that is a meld or nearly one. Every other case is rich in wilds."""
    rule_set = number // 2 % len(RULE_SETS)
    rules = RULE_SETS[rule_set]
    all_wilds = [card for card in rules.deck if card in rules.wild_cards]
    wilds = chance.sample(all_wilds, chance.randint(3, min(8, len(all_wilds))) if number % 2 else 0)
    hand = wilds + chance.sample(surplus(rules.deck, wilds), chance.randint(4, 14))

    size, low, suit = chance.choice([3, 3, 4, 4, 4, 5, 5, 6, 7]), chance.randrange(13), chance.choice(SUITS)
    listed = [RANKS[(low + place) % 13] + suit for place in range(size)]
    if chance.random() < 0.15:
        listed = [RANKS[low] + chance.choice(SUITS) for _ in listed]
    for place in chance.sample(range(size), chance.randint(0, min(size, 4 if wilds else 2))):
        listed[place] = chance.choice(all_wilds if chance.random() < 0.9 else rules.deck)
    if chance.random() < 0.5:
        chance.shuffle(listed)
    contract = rules.contract(chance.randint(1, len(rules.contracts)))
    if chance.random() < 0.6:
        contract = random_contract(chance, 18)
        hand = list(close_call(chance, contract, rules)) if number % 2 else hand
    return {"rule_set": rule_set, "hand": hand, "contract": contract, "listed": listed}


def readings(cards, rules, contract):
    try:
        return read_meld(cards, rules, contract)
    except IllegalMove as refusal:
        return refusal.reason


def straight_in(cards, rules, contract):
    """The straight that the server lays for this list, if it leaves the cards in this order."""
    melds = readings(cards, rules, contract)
    if isinstance(melds, list) and melds[-1].kind == "straight" and melds[-1].cards == tuple(cards):
        return melds[-1].rank, melds[-1].suit
    return None


def straights_of(cards, rules, contract):
    """The lowest rank and the suit of each straight that some order of the cards makes, by trying the orders."""
    tame = [card for card in cards if card not in rules.wild_cards]
    wilds = surplus(cards, tame)
    found = set()
    for suit in {card[1] for card in tame or cards if card != JOKER}:
        for low in range(13):
            places = [RANKS[(low + place) % 13] + suit for place in range(len(cards))]
            for order in () if surplus(tame, places) else map(iter, set(permutations(wilds))):
                found.add(straight_in([card if card in tame else next(order) for card in places], rules, contract))
    return found - {None}


def check(case, answer):
    rules, hand, listed = RULE_SETS[case["rule_set"]], case["hand"], case["listed"]
    contract = case["contract"]
    assert answer["distance"] == distance(hand, contract, rules), (case, answer)

    spans = [(rank, suit) for _, rank, suit, _ in answer["placings"]]
    assert sorted(spans) == sorted(straights_of(listed, rules, contract)), (case, answer)
    for _, rank, suit, cards in answer["placings"]:
        assert (Counter(cards), straight_in(cards, rules, contract)) == (Counter(listed), (rank, suit)), (case, answer)

    read = readings(listed, rules, contract)
    melds = read if isinstance(read, list) else []
    expected = {
        "reading": [(meld.kind, meld.rank, meld.suit, meld.cards) for meld in melds] or read,
        "fits": [
            [(number, end) for number, meld in enumerate(melds) for end in fits(meld, rules).get(card, ())]
            for card in hand
        ],
        "swaps": [[swap_place(meld, card, rules) for meld in melds] for card in hand],
    }
    assert {name: answer[name] for name in expected} == json.loads(json.dumps(expected)), (case, answer, expected)


def compare(cases):
    """Fails at the first difference. Gives JavaScript's answers."""
    given = msgspec.json.encode({"ruleSets": RULE_SETS, "cases": cases}).decode()
    answers = list(map(json.loads, run("node", HERE / "hands.mjs", text=given, timeout=None).splitlines()))
    for case, answer in zip(cases, answers, strict=True):
        check(case, answer)
    return answers


def random_cases(count=20_000, seed=1):
    chance = random.Random(seed)
    return [random_case(chance, number) for number in range(count)]


if __name__ == "__main__":
    agreed = compare(random_cases(*map(int, sys.argv[1:])))
    print(f"{len(agreed)} hands agree.")
    print("Hands by distance:", sorted(Counter(answer["distance"] for answer in agreed).items()))
    print("Lists by number of placings:", sorted(Counter(len(answer["placings"]) for answer in agreed).items()))
