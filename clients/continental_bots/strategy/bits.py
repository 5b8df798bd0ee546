"""Cards as bits, so that weighing a hand takes a few operations on integers.

A *set* has one bit for each of the 52 cards. A *bag* stacks four sets: the first holds the cards of which
there is at least one copy, the second those with at least two, and so on.
"""

from collections.abc import Iterable

from continental_rules.cards import PLAIN_CARDS, RANKS, SUITS, Card

LAYER = len(PLAIN_CARDS)
FIRST_LAYER = (1 << LAYER) - 1
EVERY_LAYER = sum(1 << LAYER * copy for copy in range(4))  # a set times this is a bag with every copy

BIT = {card: 1 << index for index, card in enumerate(PLAIN_CARDS)}
CARD = {bit: card for card, bit in BIT.items()}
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


def without(bag: int, cards: int) -> int:
    """The bag less one copy of each card in the set."""
    copies = cards * EVERY_LAYER
    return bag & ~copies | bag >> LAYER & copies
