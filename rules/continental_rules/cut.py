"""Choosing the first dealer (rules 2.1)."""

from itertools import count

from continental_rules.cards import JOKER, RANKS, Card
from continental_rules.events import CutCard, DealerChosen
from continental_rules.ruleset import RuleSet
from continental_rules.shuffle import Shuffler

_ACES_HIGH = RANKS[1:] + RANKS[0]


def cut_for_dealer(rules: RuleSet, shuffler: Shuffler) -> DealerChosen:
    """Everyone draws a card and the highest deals. Those tied for highest draw again."""
    rivals, draws, rounds = list(range(rules.players)), [], count(1)
    while len(rivals) > 1:
        drawn = list(map(CutCard, rivals, shuffler.cut(rules.deck, next(rounds))))
        highest = max(_height(draw.card) for draw in drawn)
        rivals = [draw.seat for draw in drawn if _height(draw.card) == highest]
        draws += drawn
    return DealerChosen(rivals[0], draws)


def _height(card: Card) -> int:
    return len(RANKS) if card == JOKER else _ACES_HIGH.index(card[0])
