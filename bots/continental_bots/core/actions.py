"""Moves as numbers, which are called actions."""

from collections.abc import Sequence

from msgspec.structs import replace

from continental_bots.core.state import HIGH, LOW, NO_SWAPS, SWAP, Rules
from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, Move, Pass, Swap
from continental_rules.melds import Meld, end_for
from continental_rules.ruleset import RuleSet
from continental_rules.search.bags import CARDS
from continental_rules.search.loading import CARD_NUMBER
from continental_rules.search.records import compilable

STOCK, TAKE, CLAIM, PASS, LAY_DOWN, FIRST_DISCARD = range(6)
FIRST_ADDITION = FIRST_DISCARD + CARDS
HOUSE = -1  # leaves the move to the seat's house bot


@compilable
def ways(rules: Rules) -> int:
    return 2 if rules.swaps == NO_SWAPS else 3


@compilable
def addition(rules: Rules, meld: int, way: int, card: int) -> int:
    return FIRST_ADDITION + (meld * ways(rules) + way) * CARDS + card


@compilable
def read_addition(rules: Rules, action: int) -> tuple[int, int, int]:
    """The meld, the way and the card."""
    place = (action - FIRST_ADDITION) // CARDS
    return place // ways(rules), place % ways(rules), (action - FIRST_ADDITION) % CARDS


def most_melds(rules: RuleSet) -> int:
    return rules.players * max(plan.trios + plan.straights for plan in rules.contracts)


class Actions:
    """Numbers the moves of a rule set. Every lay-down is the one action `LAY_DOWN`; each other move has its own."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._ways = 2 if rules.swap_wilds == "never" else 3
        self.count = FIRST_ADDITION + most_melds(rules) * self._ways * CARDS

    def number_at(self, move: Move, melds: Sequence[Meld]) -> int:
        """As `number`, for a move that may leave it to the table which end of a meld takes its card."""
        if isinstance(move, LayOff):
            move = replace(move, end=end_for(melds[move.meld], move.card, move.end, self._rules))
        return self.number(move)

    def number(self, move: Move) -> int:
        match move:
            case Discard():
                return FIRST_DISCARD + CARD_NUMBER[move.card]
            case Draw():
                return STOCK if move.source == "stock" else TAKE
            case MayI():
                return CLAIM
            case Pass():
                return PASS
            case LayDown():
                return LAY_DOWN
            case LayOff():
                way = LOW if move.end == "low" else HIGH
            case Swap():
                way = SWAP
        return FIRST_ADDITION + (move.meld * self._ways + way) * CARDS + CARD_NUMBER[move.card]
