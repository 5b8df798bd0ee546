"""A player that costs a few microseconds a move, and still lays down, lays off, claims and goes out."""

import random

from continental_protocol.commands import Discard, Move
from continental_protocol.frames import Prompt
from continental_rules.cards import ALL_CARDS, JOKER, PLAIN_CARDS, RANKS, Card
from continental_rules.ruleset import Contract

WILDS = (JOKER, "AH", "AD")
CLAIM_CHANCE = 0.25

_BIT = {card: 1 << index for index, card in enumerate(ALL_CARDS)}


def _same_suit(card: Card, distance: int) -> int:
    place = RANKS.index(card[0])
    return sum(_BIT[RANKS[near % 13] + card[1]] for near in (place - distance, place + distance) if 0 <= near <= 13)


_SAME_RANK = {card: sum(_BIT[other] for other in PLAIN_CARDS if other[0] == card[0]) for card in PLAIN_CARDS}
_NEXT = {card: _same_suit(card, 1) for card in PLAIN_CARDS}
_NEXT_BUT_ONE = {card: _same_suit(card, 2) for card in PLAIN_CARDS}


class Policy:
    """Knows its hand only from the discards that its last prompt listed."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self.begin_deal(Contract(2, 0))

    def begin_deal(self, contract: Contract) -> None:
        self._contract, self._hand, self._down = contract, 0, False

    def choose(self, prompt: Prompt, offered: Card) -> Move:
        moves = prompt.moves
        if prompt.kind == "play":
            return self._play(moves)
        wanted = not self._down and self._worth(offered) >= 4
        if prompt.kind == "draw":
            stock, discard = moves
            return discard if wanted and not self._hand & _BIT[offered] else stock
        claim, let_go = moves
        return claim if wanted and self._chance.random() < CLAIM_CHANCE else let_go

    def _play(self, moves: list[Move]) -> Move:
        discards = [move for move in moves if type(move) is Discard]
        if len(discards) < len(moves):
            self._down = True
            return next(move for move in moves if type(move) is not Discard)
        self._hand = sum(_BIT[move.card] for move in discards)
        chance = self._chance.random
        worst = min(discards, key=lambda move: self._worth(move.card) + chance())
        self._hand -= _BIT[worst.card]
        return worst

    def _worth(self, card: Card) -> int:
        if card in WILDS:
            return 99
        others, worth = self._hand & ~_BIT[card], 0
        if self._contract.trios:
            worth += 2 * (others & _SAME_RANK[card]).bit_count()
        if self._contract.straights:
            worth += 2 * (others & _NEXT[card]).bit_count() + (others & _NEXT_BUT_ONE[card]).bit_count()
        return worth
