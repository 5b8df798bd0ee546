"""Moves as numbers."""

from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, Move, Pass, Swap
from continental_rules.cards import ALL_CARDS
from continental_rules.ruleset import RuleSet

CARD_NUMBER = {card: number for number, card in enumerate(ALL_CARDS)}
CARDS = len(ALL_CARDS)
STOCK, TAKE, MAY_I, PASS, LAY_DOWN, FIRST_DISCARD = range(6)
FIRST_ADDITION = FIRST_DISCARD + CARDS
HIGH, LOW, SWAP = range(3)


def most_melds(rules: RuleSet) -> int:
    return rules.players * max(plan.trios + plan.straights for plan in rules.contracts)


class Actions:
    """Every lay-down is the one action `LAY_DOWN`. Each other move has a number of its own."""

    def __init__(self, rules: RuleSet) -> None:
        self._ways = 2 if rules.swap_wilds == "never" else 3
        self.count = FIRST_ADDITION + most_melds(rules) * self._ways * CARDS

    def number(self, move: Move) -> int:
        match move:
            case Discard():
                return FIRST_DISCARD + CARD_NUMBER[move.card]
            case Draw():
                return STOCK if move.source == "stock" else TAKE
            case MayI():
                return MAY_I
            case Pass():
                return PASS
            case LayDown():
                return LAY_DOWN
            case LayOff():
                way = LOW if move.end == "low" else HIGH
            case Swap():
                way = SWAP
        return FIRST_ADDITION + (move.meld * self._ways + way) * CARDS + CARD_NUMBER[move.card]
