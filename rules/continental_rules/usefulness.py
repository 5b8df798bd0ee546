"""What a hand stands to gain from one more card."""

from continental_rules.ruleset import RuleSet


def cards_lacking(held: int, deal: int, rules: RuleSet) -> int:
    """How many cards a hand of this size must gain out of turn before the contract can be laid down from it."""
    return max(0, rules.contract(deal).size + rules.cards_kept(deal) - held - 1)
