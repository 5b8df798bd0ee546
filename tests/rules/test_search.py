"""The searches against a brute force that shares no code with them (rules 3 and 5.2)."""

import random
from functools import cache
from itertools import combinations

import pytest

from continental_rules.cards import surplus
from continental_rules.options import make_rules
from continental_rules.reading import read_contract
from continental_rules.ruleset import Contract, ContractPart
from continental_rules.search import distance, find_contract, find_whole_hand

ORDER = "A23456789TJQK"
CAPS = {
    "half": lambda wilds, naturals: wilds <= naturals,
    "fewer": lambda wilds, naturals: wilds < naturals,
    "one": lambda wilds, naturals: wilds <= 1,
    "any": lambda wilds, naturals: naturals >= 1,
}


@cache
def wilds_as(kind, cards, rules):
    """The fewest wilds with which the cards make such a meld, or None."""
    tame = [card for card in cards if card not in rules.wild_cards]
    real = [card for card in cards if card != "JK"]
    if kind == "trio":
        ranks = {card[0] for card in real} if len(cards) >= 3 else ()
        ways = [[card for card in real if card[0] == rank] for rank in ranks]
    else:
        line = ORDER * 2 if rules.turn_corner else ORDER + "A"
        runs = [line[low : low + len(cards)] for low in range(len(line) - len(cards) + 1)]
        suits = {card[1] for card in tame or real} if 3 <= len(cards) <= 13 else ()
        ways = [
            {rank + suit for rank in run} & set(cards) for suit in suits if len(suits) == 1 or not tame for run in runs
        ]
    placed = [len(way) for way in ways if sum(card not in rules.wild_cards for card in way) == len(tame)]
    return min((len(cards) - n for n in placed if CAPS[rules.wild_cap](len(cards) - n, n)), default=None)


@cache
def lay_downs(hand, parts, rules):
    """The cards left and the wilds used, for every way to take these parts, of their size or more, from the hand."""
    if not parts:
        return {(len(hand), 0)}
    found = set()
    for size in range(parts[0].size, len(hand) - sum(part.size for part in parts[1:]) + 1):
        for cards in set(combinations(hand, size)):
            if (wilds := wilds_as(parts[0].kind, cards, rules)) is not None:
                rest = lay_downs(tuple(sorted(surplus(hand, cards))), parts[1:], rules)
                found |= {(left, wilds + more) for left, more in rest}
    return found


def random_contract(rng, most_cards):
    """Half of them have the usual sizes."""
    while True:
        trios, straights = rng.choice([(1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)])
        parts = [ContractPart("trio", rng.choice([3, 3, 4, 5, 6])) for _ in range(trios)]
        parts += [ContractPart("straight", rng.choice([3, 3, 4, 5, 5, 6, 7, 9, 13])) for _ in range(straights)]
        contract = rng.choice([Contract(trios, straights), Contract.of(parts)])
        if contract.size <= most_cards:
            return contract


def close_call(rng, contract, rules):
    """A small hand made of melds, with wilds put in and a card or two changed."""
    suits, hand = rng.sample("CDHS", 2), []
    for part in contract.parts:
        size = part.size + rng.choice([0, 0, 1, 1, 2, 3])
        if part.kind == "trio":
            rank = rng.choice("A2345")
            hand += [rank + rng.choice("CDHS") for _ in range(size)]
        else:
            low, suit = rng.randint(-4, 3), rng.choice(suits)
            hand += [ORDER[(low + place) % 13] + suit for place in range(size)]
    wilds, share = sorted(rules.wild_cards) + ["JK"] * 3, rng.choice([0.2, 0.3, 0.45])
    hand = [rng.choice(wilds) if rng.random() < share else card for card in hand]
    hand += [rng.choice("KA2345") + rng.choice(suits) for _ in range(rng.choice([0, 0, 1]))]
    hand = surplus(hand, surplus(hand, rules.deck))
    return tuple(sorted(rng.sample(hand, min(len(hand), max(11, contract.size)))))


def check_against_brute_force(rng, cap):
    wilds = ["jokers", *rng.sample(["red_aces", "twos"], rng.randint(0, 2))]
    rules = make_rules({"wild_cap": cap, "wilds": wilds, "turn_corner": rng.random() < 0.5, "packs": 4})
    contract = random_contract(rng, 13)
    hand, keep = close_call(rng, contract, rules), rng.randint(0, 1)
    ways = lay_downs(hand, contract.parts[::-1], rules)
    case = hand, contract, keep, rules

    assert (distance(hand, contract, rules) == 0) == bool(ways), case
    found = find_contract(hand, contract, rules, keep)
    assert bool(found) == any(left >= keep for left, _ in ways), case
    if found:
        read_contract(found, contract, rules)
        cards = [card for meld in found for card in meld]
        assert not surplus(cards, hand) and len(cards) <= len(hand) - keep, case
        if smallest := [wilds for left, wilds in ways if left == len(hand) - contract.size]:
            kinds = ["trio"] * contract.trios + ["straight"] * contract.straights
            used = sum(wilds_as(kind, tuple(sorted(meld)), rules) for kind, meld in zip(kinds, found, strict=True))
            assert (len(cards), used) == (contract.size, min(smallest)), case

    whole = find_whole_hand(hand, contract, rules)
    assert bool(whole) == any(left == 0 for left, _ in ways), case
    if whole:
        read_contract(whole, contract, rules)
        assert tuple(sorted(card for meld in whole for card in meld)) == hand, case
    lay_downs.cache_clear()
    wilds_as.cache_clear()
    return bool(found), bool(whole)


@pytest.mark.parametrize("cap", CAPS)
def test_the_searches_agree_with_brute_force(cap):
    rng = random.Random(cap)
    outcomes = {check_against_brute_force(rng, cap) for _ in range(100)}
    assert outcomes >= {(True, True), (True, False), (False, False)}


@pytest.mark.parametrize("straight", ["5C JK 7C JK 9C", "5C 6C JK JK 9C", "5C JK JK 8C 9C", "5C 6C JK JK JK TC JC"])
def test_a_straight_that_has_no_legal_part_of_four_cards_is_found(straight):
    rules, hand = make_rules({"wild_cap": "fewer"}), straight.split()
    assert find_contract([*hand, "KD"], Contract(0, 1), rules, keep=1) == [hand]
    assert find_contract(hand, Contract(0, 1), rules, keep=1) is None


@pytest.mark.parametrize(
    ("cap", "size", "straight"),
    [("half", 3, "5C JK JK 8C"), ("half", 5, "5C JK JK JK 9C TC"), ("fewer", 10, "2C 3C 4C JK JK JK JK JK TC JC QC")],
)
def test_a_longer_straight_stands_in_where_none_of_the_contracts_size_is_legal(cap, size, straight):
    rules, hand = make_rules({"wild_cap": cap}), straight.split()
    assert find_contract(hand, Contract.of([ContractPart("straight", size)]), rules) == [hand]


@pytest.mark.parametrize("cap", CAPS)
def test_large_hands_made_of_legal_melds_are_laid_down_whole(cap):
    rng = random.Random(cap)
    rules = make_rules({"wild_cap": cap, "wilds": ["jokers", "red_aces", "twos"], "packs": 4, "jokers_per_pack": 4})
    for _ in range(150):
        contract = Contract(*rng.choice([(0, 3), (1, 2), (2, 1), (3, 0), (5, 0)]))
        melds = [
            [rank + rng.choice("CDHS") for _ in range(rng.randint(3, 9))]
            for rank in rng.choices("A27", k=contract.trios)
        ]
        for suit in rng.choices("HS", k=contract.straights):
            low = rng.randint(0, 10)
            melds.append([rank + suit for rank in (ORDER + "A")[low : low + rng.randint(4, 13)]])
        for meld in melds:
            for place in rng.sample(range(len(meld)), rng.randint(0, rules.most_wilds(len(meld)))):
                meld[place] = rng.choice(["JK", *sorted(rules.wild_cards)])
        hand = [card for meld in melds for card in meld]
        if rng.random() < 0.5:
            largest = [
                min(len(meld), 6 if part.kind == "trio" else 13)
                for meld, part in zip(melds, contract.parts, strict=True)
            ]
            contract = Contract.of(
                ContractPart(part.kind, rng.randint(3, size))
                for part, size in zip(contract.parts, largest, strict=True)
            )
        if not surplus(hand, rules.deck):
            found = find_whole_hand(hand, contract, rules)
            assert found, (melds, contract)
            read_contract(found, contract, rules)
            assert sorted(card for meld in found for card in meld) == sorted(hand)


def test_the_search_is_exact_on_a_greedy_claimers_hand():
    rules = make_rules()
    gapped = [rank + suit for rank in "34679TQK" for suit in "CDHS"] * 2
    assert find_contract(gapped, Contract(0, 1), rules) is None
    assert find_contract([*gapped, "JK", "JK"], Contract(0, 3), rules) is None
    assert len(find_contract([*gapped, "JK", "JK", "8S"], Contract(0, 3), rules)) == 3
