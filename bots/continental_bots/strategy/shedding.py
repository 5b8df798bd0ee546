"""An order of lay-offs that gets rid of many cards."""

from collections.abc import Sequence
from typing import NamedTuple

from continental_rules.cards import Card
from continental_rules.melds import End, Meld, fits
from continental_rules.ruleset import RuleSet

_ENDS: tuple[End, ...] = ("high", "low")


class Addition(NamedTuple):
    """`meld` is a place in the list of melds, which on the table is the meld's id."""

    meld: int
    card: Card
    end: End | None


class Shedding:
    """Works out `additions`, and with them the `melds` that result and the cards `left`. It keeps no discard."""

    def __init__(self, hand: Sequence[Card], melds: Sequence[Meld], rules: RuleSet) -> None:
        self.rules = rules
        self.melds = list(melds)
        self.additions: list[Addition] = []
        self._naturals = [card for card in hand if card not in rules.wild_cards]
        self._wilds = sorted((card for card in hand if card in rules.wild_cards), key=rules.card_points.__getitem__)
        # Straights come first, because a card on a straight may open a place for another.
        self._add_all(self._naturals, "straight")
        while self._wilds and self._bridge():
            self._add_all(self._naturals, "straight")
        self._add_all(self._naturals, "trio")
        self._wilds.reverse()
        self._add_all(self._wilds, "trio")
        self._add_all(self._wilds, "straight")
        self.left = self._naturals + self._wilds

    def _add(self, cards: list[Card], index: int, card: Card, end: End | None) -> None:
        cards.remove(card)
        self.melds[index] = self.melds[index].extended(card, end)
        self.additions.append(Addition(index, card, end))

    def _add_all(self, cards: list[Card], kind: str) -> None:
        for index, meld in enumerate(self.melds):
            while cards and meld.kind == kind:
                taken = fits(self.melds[index], self.rules)
                card = next(filter(taken.__contains__, cards), None)
                if not card:
                    break
                self._add(cards, index, card, taken[card][-1])

    def _bridge(self) -> bool:
        """Lays the wild that leads to the most naturals, if any leads to one."""
        trio_ranks = {meld.rank for meld in self.melds if meld.kind == "trio"}
        best, choice = 0, None
        for index, meld in enumerate(self.melds):
            for end in _ENDS if meld.kind == "straight" else ():
                gain = sum(card[0] not in trio_ranks for card in self._beyond_gap(meld, end))
                if gain > best:
                    best, choice = gain, (index, end)
        if choice:
            self._add(self._wilds, choice[0], self._wilds[-1], choice[1])
        return bool(choice)

    def _beyond_gap(self, meld: Meld, end: End) -> list[Card]:
        """The naturals that could follow one wild at this end; or two wilds, if there are two."""
        reached: list[Card] = []
        wilds = self._wilds[-2:]
        while True:
            card = meld.card_at(-1 if end == "low" else len(meld.cards))
            if card not in self._naturals:
                if reached or not wilds:
                    return reached
                card = wilds.pop()
            if end not in fits(meld, self.rules).get(card, ()):
                return reached
            if card in self._naturals:
                reached.append(card)
            meld = meld.extended(card, end)
