"""From cards, rules and contracts to the search's records, as plain Python objects."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from continental_rules.cards import ALL_CARDS, Card
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.search.bags import ACES, CARDS, JOKER, PLAIN, RANKS, Bag, add
from continental_rules.search.state import MeldRules, Search, add_part

CARD_NUMBER = {card: number for number, card in enumerate(ALL_CARDS)}
_BITS = {card: 1 << number for card, number in CARD_NUMBER.items()}

Loaded = TypeVar("Loaded", bound=MeldRules)


def set_of(cards: Iterable[Card]) -> int:
    return sum(map(_BITS.__getitem__, set(cards)))


def bag_of(cards: Iterable[Card]) -> Bag:
    bag, once, again = Bag(), 0, []
    for card in cards:
        bit = _BITS[card]
        if once & bit:
            again.append(bit)
        once |= bit
    bag.one, bag.two, bag.three, bag.four, bag.jokers = once & PLAIN, 0, 0, 0, once >> JOKER
    for bit in again:
        add(bag, bit)
    return bag


def load_meld_rules(loaded: Loaded, rules: RuleSet) -> Loaded:
    loaded.wilds, loaded.turn_corner = set_of(rules.wild_cards), rules.turn_corner
    loaded.extra_cards = rules.extra_cards
    loaded.points = [rules.card_points[card] for card in ALL_CARDS]
    loaded.most_wilds = [rules.most_wilds(size) for size in range(len(loaded.most_wilds))]
    two, three = (max(size for size in range(2 * CARDS) if size - rules.most_wilds(size) <= n) for n in (2, 3))
    loaded.per_natural, loaded.per_meld = three - two, 3 * two - 2 * three
    for size in range(1, RANKS + 1):
        # All straights of thirteen in a suit have the same cards, so one shape stands for them.
        ranks = 1 if size == RANKS else RANKS if rules.turn_corner else min(RANKS, RANKS + 2 - size)
        loaded.firsts[size] = ACES * ((1 << ranks) - 1)
    return loaded


@lru_cache(maxsize=32)
def meld_rules(rules: RuleSet) -> MeldRules:
    """The result is shared, so do not change it."""
    return load_meld_rules(MeldRules(), rules)


@lru_cache(maxsize=256)
def parts_of(contract: Contract) -> tuple[tuple[bool, int], ...]:
    """Whether each part is a straight, and its least size, in the search's order."""
    return tuple(sorted(((part.kind == "straight", part.size) for part in contract.parts), reverse=True))


def new_search(contract: Contract) -> Search:
    search = Search()
    for straight, least in parts_of(contract):
        add_part(search, straight, least)
    return search
