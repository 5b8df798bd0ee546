"""The lay-down that, with the lay-offs after it, leaves the least in hand."""

from collections.abc import Sequence
from typing import NamedTuple

from continental_bots.strategy.bits import BIT, bag_of
from continental_bots.strategy.plans import TRIOS, Plan, Shape, best_plans, straight_shape, stranded
from continental_bots.strategy.shedding import Shedding
from continental_rules.cards import Card, surplus
from continental_rules.melds import Meld
from continental_rules.reading import read_contract
from continental_rules.refusals import IllegalMove
from continental_rules.ruleset import TRIO_SIZE, RuleSet
from continental_rules.scoring import hand_points
from continental_rules.search import find_contract, find_whole_hand

PLANS_TRIED = 5


class Laying(NamedTuple):
    """`left` is what would stay in hand after every lay-off, before the discard."""

    melds: list[list[Card]]
    left: list[Card]


def shapes_of(melds: Sequence[Meld], rules: RuleSet) -> tuple[Shape, ...]:
    return tuple(
        straight_shape(meld.rank, meld.suit, len(meld.cards), rules.turn_corner) if meld.suit else TRIOS[meld.rank]
        for meld in melds
    )


def best_lay_down(hand: Sequence[Card], table: Sequence[Meld], deal: int, rules: RuleSet) -> Laying | None:
    """None exactly when no lay-down is legal."""
    contract = rules.contract(deal)
    if rules.all_at_once(deal):
        whole = find_whole_hand(hand, contract, rules)
        return Laying(whole, []) if whole else None
    smallest = find_contract(hand, contract, rules, keep=1)
    if not smallest:
        return None

    if rules.going_out_bonus and rules.lay_off == "later" and table:
        # Others' melds are closed this turn, so only a lay-down that needs none of them earns the bonus.
        alone = best_lay_down(hand, (), deal, rules)
        if alone and len(alone.left) <= 1:
            return alone

    bag = bag_of(hand, rules.wild_cards)
    wilds, laid = len(hand) - bag.bit_count(), shapes_of(table, rules)
    lacking, plans = best_plans(bag, wilds, contract, rules)
    plans = sorted(plans, key=lambda plan: stranded(plan.spare, plan.shapes + laid, wilds - plan.gaps).bit_count())
    cores = [smallest] + ([] if lacking else [_fill(plan, hand, rules) for plan in plans[:PLANS_TRIED]])
    layings = []
    for core in cores:
        try:
            layings.append(_grow(read_contract(core, contract, rules), hand, table, deal, rules))
        except IllegalMove:
            continue  # With many wilds, a list may read as another meld than the one planned.
    return min(layings, key=lambda laying: (len(laying.left), hand_points(laying.left, rules)))


def _fill(plan: Plan, hand: Sequence[Card], rules: RuleSet) -> list[list[Card]]:
    """The plan's melds in real cards, with wilds in the gaps."""
    naturals = [card for card in hand if card not in rules.wild_cards]
    wilds = sorted((card for card in hand if card in rules.wild_cards), key=rules.card_points.__getitem__)

    def take(fitting: int) -> Card:
        card = next((card for card in naturals if BIT[card] & fitting), None)
        return naturals.pop(naturals.index(card)) if card else wilds.pop()

    return [[take(place) for place in shape.places or [shape.cards] * TRIO_SIZE] for shape in plan.shapes]


def _grow(core: list[Meld], hand: Sequence[Card], table: Sequence[Meld], deal: int, rules: RuleSet) -> Laying:
    rest = surplus(hand, (card for meld in core for card in meld.cards))
    shedding = Shedding(rest, [*core, *table], rules)
    melds = core[:]
    if rules.lay_off == "later":
        # What is not laid now must wait a turn, so the melds go down as long as they can be.
        for index, card, end in [addition for addition in shedding.additions if addition.meld < len(core)][
            : len(rest) - 1
        ]:
            melds[index] = melds[index].extended(card, end)
    lists = [list(meld.cards) for meld in melds]
    if melds != core:
        read_contract(lists, rules.contract(deal), rules)
    return Laying(lists, shedding.left)
