"""What a hand stands to gain from one more card."""

from continental_rules.cards import Card
from continental_rules.deal import Deal
from continental_rules.melds import fits
from continental_rules.ruleset import RuleSet
from continental_rules.search import distance


def cards_lacking(held: int, deal: int, rules: RuleSet) -> int:
    """How many cards a hand of this size must gain out of turn before the contract can be laid down from it."""
    return max(0, rules.contract(deal).size + rules.cards_kept(deal) - held - 1)


def is_useful(card: Card, deal: Deal, seat: int, rules: RuleSet) -> bool:
    """Whether a discard helps the seat's hand. The fold passes by this, so stored games need it to stay as it is."""
    hand, is_down = deal.hands[seat], seat in deal.down
    if card in rules.wild_cards or (not is_down and cards_lacking(len(hand), deal.number, rules)):
        return True
    if not is_down and (short := distance(hand, deal.contract, rules)):
        return distance([*hand, card], deal.contract, rules) < short
    # Where the whole hand must be laid down, holding the contract says little about what it still needs.
    return rules.all_at_once(deal.number) or any(card in fits(meld, rules) for meld in deal.melds)
