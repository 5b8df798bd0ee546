"""The exact searches for a contract in a hand.

The modules below are written in the part of Python that numba compiles. The server and the bots run them as they
stand, and the bots' compiled core runs the same code.
"""

from collections.abc import Sequence
from functools import lru_cache

from continental_rules.cards import ALL_CARDS, Card
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.search.bags import Bag
from continental_rules.search.bound import could_hold
from continental_rules.search.contract import find_lay_down, measure_distance
from continental_rules.search.filling import lay_out, listed_part
from continental_rules.search.loading import bag_of, meld_rules, new_search
from continental_rules.search.state import MeldRules, Search
from continental_rules.search.whole_hand import cover_hand


def distance(hand: Sequence[Card], contract: Contract, rules: RuleSet) -> int:
    """The fewest cards to add, whether or not they can still be had. 0 means that the hand holds the contract."""
    return measure_distance(new_search(contract), meld_rules(rules), bag_of(hand))


def find_contract(hand: Sequence[Card], contract: Contract, rules: RuleSet, keep: int = 0) -> list[list[Card]] | None:
    """The contract in melds of the least size with as few wilds as possible, trios first; or None.

    At least `keep` cards stay in the hand.
    """
    if not could_hold(hand, contract, rules):
        return None
    spare = _spare_searches(contract)
    search, loaded, bag = _take(spare, contract), meld_rules(rules), bag_of(hand)
    melds = _melds(search, loaded, bag) if find_lay_down(search, loaded, bag, keep) else None
    spare.append(search)
    return melds


def find_whole_hand(hand: Sequence[Card], contract: Contract, rules: RuleSet) -> list[list[Card]] | None:
    """Melds that make the contract and use every card, trios first; or None."""
    search, loaded, bag = new_search(contract), meld_rules(rules), bag_of(hand)
    return _melds(search, loaded, bag) if cover_hand(search, loaded, bag) else None


@lru_cache(maxsize=256)
def _spare_searches(contract: Contract) -> list[Search]:
    """Those that no thread is using."""
    return []


def _take(spare: list[Search], contract: Contract) -> Search:
    try:
        return spare.pop()
    except IndexError:
        return new_search(contract)


def _melds(search: Search, rules: MeldRules, hand: Bag) -> list[list[Card]]:
    lay_out(search, rules, hand, hand)
    parts = [listed_part(search, index) for index in range(search.part_count)]
    return [[ALL_CARDS[card] for card in part.cards[: part.size]] for part in parts]
