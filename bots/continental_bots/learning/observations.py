"""A seat's view as a vector of numbers from 0 to 1. Seats are counted from the viewer's, to the left."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from continental_bots.core.actions import most_melds
from continental_protocol.frames import PromptKind
from continental_protocol.view import View
from continental_rules.cards import RANKS, SUITS, Card
from continental_rules.ruleset import RuleSet
from continental_rules.search.bags import CARDS
from continental_rules.search.loading import CARD_NUMBER

_OPTIONAL = ("claims_left", "known", "wanted")
_PROMPTS = ("draw", "may_i", "play")
MOST_MELDS_IN_CONTRACT = 6
_PER_SEAT = 6
HIGH_TOTAL = 1000


class Observations:
    """Lays out the vector, and `parts` tells where each part lies. Only `observing` fills in memory and hints."""

    def __init__(self, rules: RuleSet, memory: bool = False, hints: bool = False) -> None:
        self._rules = rules
        self._lowest = -rules.going_out_bonus * len(rules.contracts)
        self._per_meld = rules.players + len(RANKS) + len(SUITS) + CARDS
        self._copies = np.bincount([CARD_NUMBER[card] for card in rules.deck], minlength=CARDS).clip(min=1)
        sizes = {
            "hand": CARDS,
            "offered": CARDS,
            "discards": CARDS,
            "prompt": len(_PROMPTS),
            "deal": len(rules.contracts),
            "contract": 2,
            "stock": 2,
            "seats": rules.players * _PER_SEAT,
            "melds": most_melds(rules) * self._per_meld,
        }
        if rules.claims_per_game:
            sizes["claims_left"] = rules.players
        if memory:
            sizes |= dict.fromkeys(("known", "thrown", "passed"), (rules.players - 1) * CARDS) | {"stock_order": CARDS}
        if hints:
            sizes |= dict.fromkeys(("wanted", "spare", "dead", "fitting"), CARDS) | {"lacking": 1}
        self.parts: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.parts[name] = slice(self.size, self.size + size)
            self.size += size
        self.optional_starts = tuple(self.parts[name].start if name in sizes else 0 for name in _OPTIONAL)

    def encode(self, view: View, seat: int, prompt: PromptKind) -> NDArray[np.float32]:
        assert view.deal and view.contract
        vector = np.zeros(self.size, np.float32)
        part = {name: vector[where] for name, where in self.parts.items()}
        players, deck, window = self._rules.players, len(self._rules.deck), view.window
        part["hand"][:] = self._shares(view.hand or [])
        part["discards"][:] = self._shares(view.discards)
        if window:
            part["offered"][CARD_NUMBER[window.card]] = 1
        part["prompt"][:] = [prompt == kind for kind in _PROMPTS]
        part["deal"][view.deal - 1] = 1
        part["contract"][:] = np.array([view.contract.trios, view.contract.straights]) / MOST_MELDS_IN_CONTRACT
        part["stock"][:] = view.stock / deck, view.stock_turned

        seats = part["seats"].reshape(players, _PER_SEAT)
        for number, place in enumerate(filter(None, view.seats)):
            seats[(number - seat) % players] = (
                place.cards / deck,
                place.down,
                min(1, (place.total - self._lowest) / (HIGH_TOTAL - self._lowest)),
                min(1, place.claims_won / deck),
                number == view.turn,
                window is not None and number in window.claims,
            )
            if most := self._rules.claims_per_game:
                part["claims_left"][(number - seat) % players] = (place.claims_left or 0) / most
        for meld, row in zip(view.melds, part["melds"].reshape(-1, self._per_meld), strict=False):
            row[(meld.seat - seat) % players] = 1
            row[players + RANKS.index(meld.rank)] = 1
            if meld.suit:
                row[players + len(RANKS) + SUITS.index(meld.suit)] = 1
            row[-CARDS:] = self._shares(meld.cards)
        return vector

    def _shares(self, cards: Iterable[Card]) -> NDArray[np.float64]:
        """For each card, the share of its copies that are among these."""
        counts = np.bincount(np.array([CARD_NUMBER[card] for card in cards], np.intp), minlength=CARDS)
        shares: NDArray[np.float64] = counts / self._copies
        return shares
