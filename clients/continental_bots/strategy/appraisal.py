"""What a hand is worth before its player is down. A lower cost is better."""

from collections.abc import Sequence
from math import log

from continental_bots.strategy.bits import BIT, EVERY_LAYER, bag_of
from continental_bots.strategy.laying_down import shapes_of
from continental_bots.strategy.plans import best_plans, stranded
from continental_bots.strategy.weights import Weights
from continental_bots.view import BotView
from continental_rules.cards import Card


class Appraiser:
    """Weighs hands against one position of the table."""

    def __init__(self, view: BotView, weights: Weights) -> None:
        self.weights = weights
        self.rules, self.contract, melds = view.rules, view.contract, view.melds
        self.laid = shapes_of(melds, self.rules)
        seen = view.hand + view.discards + [card for meld in melds for card in meld.cards] if weights.outs else []
        self.seen = bag_of(seen, self.rules.wild_cards)

    def cost(self, hand: Sequence[Card]) -> tuple[float, int]:
        """The hand's cost, and how many cards it lacks."""
        lacking, wilds, options = self._options(hand)
        wanted = 0
        for _, _, cards in options:
            wanted |= cards
        return self._cost(lacking, wilds, min(dead.bit_count() for _, dead, _ in options), wanted), lacking

    def costs_without(self, hand: Sequence[Card]) -> dict[Card, float]:
        """The cost of what is left, for each natural that the hand can spare."""
        lacking, wilds, options = self._options(hand)
        costs = {}
        for card in dict.fromkeys(hand):
            if card in self.rules.wild_cards:
                continue
            bit, wanted, fewest = BIT[card], 0, len(hand)
            for spare, dead, cards in options:
                if spare & bit:
                    wanted |= cards
                    fewest = min(fewest, dead.bit_count() - bool(dead & bit))
            if fewest < len(hand):
                costs[card] = self._cost(lacking, wilds, fewest, wanted)
        return costs

    def _options(self, hand: Sequence[Card]) -> tuple[int, int, list[tuple[int, int, int]]]:
        bag = bag_of(hand, self.rules.wild_cards)
        wilds = len(hand) - bag.bit_count()
        lacking, plans = best_plans(bag, wilds, self.contract, self.rules)
        options = [
            (spare, stranded(spare, shapes + self.laid, max(0, wilds - gaps)), wanted)
            for shapes, spare, wanted, gaps in plans
        ]
        return lacking, wilds, options

    def _cost(self, lacking: int, wilds: int, dead: int, wanted: int) -> float:
        weights = self.weights
        cost = dead * weights.dead - wilds * weights.wild
        if not lacking:
            return cost + dead * weights.dead_ready
        outs = self.rules.packs * wanted.bit_count() - (self.seen & wanted * EVERY_LAYER).bit_count()
        cost += lacking + weights.incomplete + dead * weights.dead_far * min(lacking, 3)
        return cost - weights.outs * log((outs + 8) / 14)
