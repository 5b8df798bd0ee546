"""Cards as bits, so that weighing a hand takes a few operations on integers.

A *set* has one bit for each of the 52 cards. A *bag* stacks four sets: the first holds the cards of which
there is at least one copy, the second those with at least two, and so on.
"""

from collections.abc import Iterable
from functools import cache

from continental_rules.cards import PLAIN_CARDS, RANKS, SUITS, Card

LAYER = len(PLAIN_CARDS)
EVERY_LAYER = sum(1 << LAYER * copy for copy in range(4))  # a set times this is a bag with every copy

BIT = {card: 1 << index for index, card in enumerate(PLAIN_CARDS)}
RANK_SETS = {rank: sum(BIT[rank + suit] for suit in SUITS) for rank in RANKS}


def bag_of(cards: Iterable[Card], wild_cards: frozenset[Card]) -> int:
    """The naturals among the cards."""
    bag = 0
    for card in cards:
        if card not in wild_cards:
            bit = BIT[card]
            while bag & bit:
                bit <<= LAYER
            bag |= bit
    return bag


@cache
def within_reach(card: Card) -> int:
    """The set of the cards of its suit that lie at most two places from it."""
    rank = RANKS.index(card[0])
    return sum(BIT[RANKS[(rank + step) % len(RANKS)] + card[1]] for step in (-2, -1, 1, 2))
