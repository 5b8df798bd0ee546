"""Points and winners (rules 8)."""

from collections.abc import Iterable, Sequence

from continental_rules.cards import Card
from continental_rules.ruleset import RuleSet


def hand_points(hand: Iterable[Card], rules: RuleSet) -> int:
    return sum(map(rules.card_points.__getitem__, hand))


def winners(totals: Sequence[int], last_deal: Sequence[int]) -> list[int]:
    """The lowest total wins, then the lowest score in the last deal; those still tied share the win."""
    standings = list(zip(totals, last_deal, strict=True))
    return [seat for seat, standing in enumerate(standings) if standing == min(standings)]
