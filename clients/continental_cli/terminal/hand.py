"""The player's cards as they have arranged them: the order, the cursor, and melds in the making."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from continental_rules.cards import JOKER, RANKS, Card, surplus
from continental_rules.melds import Meld
from continental_rules.reading import read_meld
from continental_rules.refusals import IllegalMove
from continental_rules.ruleset import Contract, RuleSet

_ACES_HIGH = RANKS[1:] + RANKS[0]
_ALTERNATING_SUITS = "CDSH"


@dataclass(eq=False)
class Slot:
    card: Card
    picked: bool = False
    new: bool = False


class Hand:
    """`slots` are the loose cards. Those set aside in `draft` are not among them."""

    def __init__(self, rules: RuleSet) -> None:
        self.slots: list[Slot] = []
        self.draft: list[Meld] = []
        self.cursor = 0
        self.order: Literal["rank", "suit", "own"] = "rank"
        self._rules = rules

    @property
    def current(self) -> Slot | None:
        return self.slots[self.cursor] if self.slots else None

    @property
    def picked(self) -> list[Card]:
        return [slot.card for slot in self.slots if slot.picked]

    def deal(self, cards: list[Card], order: Literal["rank", "suit"]) -> None:
        self.slots, self.draft, self.cursor = [Slot(card) for card in cards], [], 0
        self.sort(order)
        self.cursor = 0

    def update(self, cards: list[Card]) -> None:
        """Follows the server's hand, keeping the arrangement. The cursor stays on its card."""
        if surplus(self._drafted, cards):
            self.draft = []
        loose = Counter(cards) - Counter(self._drafted)
        current = self.current
        for card in surplus((slot.card for slot in self.slots), loose.elements()):
            self.slots.remove(current if current in self.slots and current.card == card else self._slot_of(card))
        self.slots += [Slot(card, new=True) for card in surplus(loose.elements(), (s.card for s in self.slots))]
        self._arrange(current)

    def sort(self, order: Literal["rank", "suit"]) -> None:
        self.order = order
        self._arrange(self.current)

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % (len(self.slots) or 1)

    def carry(self, by: int) -> None:
        """Moves the card under the cursor, after which new cards go to the end."""
        if self.slots:
            slot, self.order = self.slots.pop(self.cursor), "own"
            self.cursor = (self.cursor + by) % (len(self.slots) + 1)
            self.slots.insert(self.cursor, slot)

    def set_aside(self, meld: Meld) -> None:
        self.cursor = next(index for index, slot in enumerate(self.slots) if slot.picked)
        self.slots = [slot for slot in self.slots if not slot.picked]
        self.draft.append(meld)
        self._arrange(None)

    def undo(self) -> None:
        """Puts down the picked cards, or else takes back the last meld set aside."""
        if self.picked:
            for slot in self.slots:
                slot.picked = False
        elif self.draft:
            current = self.current
            self.slots += map(Slot, self.draft.pop().cards)
            self._arrange(current)

    def forget_new(self) -> None:
        for slot in self.slots:
            slot.new = False

    @property
    def _drafted(self) -> list[Card]:
        return [card for meld in self.draft for card in meld.cards]

    def _slot_of(self, card: Card) -> Slot:
        return next(slot for slot in self.slots if slot.card == card)

    def _arrange(self, current: Slot | None) -> None:
        if self.order != "own":
            self.slots.sort(key=lambda slot: position(slot.card, self._rules, self.order))
        kept = self.slots.index(current) if current in self.slots else self.cursor
        self.cursor = max(0, min(kept, len(self.slots) - 1))


def position(card: Card, rules: RuleSet, order: str = "rank") -> tuple[int, ...]:
    """A key to sort by: aces high, colours alternating, and wilds last."""
    if card == JOKER:
        return (2,)
    rank, suit = _ACES_HIGH.index(card[0]), _ALTERNATING_SUITS.index(card[1])
    return (card in rules.wild_cards, *((rank, suit) if order == "rank" else (suit, rank)))


def ways_to_meld(cards: list[Card], rules: RuleSet, contract: Contract) -> list[Meld]:
    """Each meld that the cards make in some order: several, if a wild could go at either end.

    Raises `IllegalMove` if there is none.
    """
    orders = [cards]
    for suit in dict.fromkeys(card[1] for card in cards if card != JOKER):
        for low in range(len(RANKS)):
            places = [rank + suit for rank in (RANKS[low:] + RANKS[:low])[: len(cards)]]
            spare = surplus(cards, places)
            orders.append([card if card in cards else spare.pop() for card in places] + spare)
    found: dict[tuple[str, str, str | None], Meld] = {}
    for order in orders:
        with suppress(IllegalMove):
            for meld in read_meld(order, rules, contract):
                found.setdefault((meld.kind, meld.rank, meld.suit), meld)
    return list(found.values()) or read_meld(cards, rules, contract)
