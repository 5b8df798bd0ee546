"""What a hand is worth before its player is down. A lower cost is better."""

from collections.abc import Sequence
from functools import cached_property
from math import log

from continental_bots.strategy.bits import BIT, EVERY_LAYER, bag_of, within_reach
from continental_bots.strategy.laying_down import shapes_of
from continental_bots.strategy.plans import best_plans, stranded
from continental_bots.strategy.weights import Weights
from continental_bots.view import BotView
from continental_rules.cards import Card

INCOMPLETE = 4.5  # the cost of lacking any card at all
WILD = 1.0
WILD_OUTS, USUAL_OUTS = 4, 14
FAR = 3  # lacking more cards than this changes no weight


class Appraisal:
    """One hand, weighed against the table in `view`."""

    def __init__(self, hand: Sequence[Card], view: BotView, weights: Weights) -> None:
        self.hand, self.view, self.weights = hand, view, weights
        self.rules, self.contract = view.rules, view.contract
        self.room = self.rules.cards_dealt(view.deal) - self.contract.size
        bag = bag_of(hand, self.rules.wild_cards)
        self.wilds = len(hand) - bag.bit_count()
        self.lacking, self.plans = best_plans(bag, self.wilds, self.contract, self.rules)
        self.far = min(self.lacking, FAR)

    def lacks(self, card: Card) -> bool:
        """Whether the card would bring the contract closer."""
        return self.lacking > 0 and (self.view.is_wild(card) or any(plan.wanted & BIT[card] for plan in self.plans))

    def cost(self) -> float:
        wanted = 0
        for plan in self.plans:
            wanted |= plan.wanted
        return self._cost(min(dead.bit_count() for dead in self._dead), wanted)

    def costs_without(self) -> dict[Card, float]:
        """For each natural that the hand can spare, the cost of what would be left."""
        costs = {}
        for card in dict.fromkeys(self.hand):
            bit, wanted, fewest = BIT.get(card, 0), 0, len(self.hand)
            for plan, dead in zip(self.plans, self._dead, strict=True):
                if plan.spare & bit:
                    wanted |= plan.wanted
                    fewest = min(fewest, dead.bit_count() - bool(dead & bit))
            if fewest < len(self.hand):
                costs[card] = self._cost(fewest, wanted)
        return costs

    def company(self, card: Card) -> int:
        """How many other spare cards could share a straight with this spare one."""
        if not self.contract.straights:
            return 0
        spares = {plan.spare: dead.bit_count() for plan, dead in zip(self.plans, self._dead, strict=True)}
        spare = min((spare for spare in spares if spare & BIT[card]), key=spares.__getitem__)
        return (spare & within_reach(card)).bit_count()

    @cached_property
    def _dead(self) -> list[int]:
        """For each plan, the bag of dead cards."""
        laid, wilds = shapes_of(self.view.melds, self.rules), self.wilds
        return [stranded(spare, shapes + laid, max(0, wilds - gaps)) for shapes, spare, _, gaps in self.plans]

    @cached_property
    def _unseen(self) -> int:
        return bag_of(self.view.face_down().elements(), self.rules.wild_cards)

    def _cost(self, dead: int, wanted: int) -> float:
        weights = self.weights
        cost = dead * (weights.dead + weights.dead_far * self.far) - self.wilds * WILD
        if not self.lacking:
            return cost + dead * (weights.dead_ready + weights.bonus_dead * bool(self.rules.going_out_bonus))
        if weights.outs:
            outs = (self._unseen & wanted * EVERY_LAYER).bit_count()
            cost -= weights.outs * log((outs + WILD_OUTS) / USUAL_OUTS)
        return cost + self.lacking + INCOMPLETE
