"""The most promising ways to build the contract from a hand.

The search trades a little of `distance`'s exactness for speed: a wild never stands for itself, a straight
takes every card that it can, and on a huge hand the search stops early.
"""

from functools import lru_cache
from typing import NamedTuple

from continental_bots.strategy.bits import BIT, EVERY_LAYER, LAYER, RANK_SETS
from continental_rules.cards import RANKS, SUITS
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE, Contract, RuleSet

MAX_PLANS = 120
MAX_STEPS = 1000


class Shape(NamedTuple):
    """Where a meld lies. `cards` is the set that belongs in it; a straight has `places`, and `ends` to grow by."""

    cards: int
    places: tuple[int, ...] = ()
    ends: tuple[tuple[int, ...], ...] = ()


class Plan(NamedTuple):
    """`spare` is the bag of naturals that its melds leave, and `wanted` the set that would fill a gap."""

    shapes: tuple[Shape, ...]
    spare: int
    wanted: int
    gaps: int


TRIOS = {rank: Shape(cards) for rank, cards in RANK_SETS.items()}


@lru_cache(maxsize=2048)
def straight_shape(rank: str, suit: str, size: int, turn_corner: bool) -> Shape:
    low, room = RANKS.index(rank), MAX_STRAIGHT - size

    def bits(places: range) -> tuple[int, ...]:
        return tuple(BIT[RANKS[p % len(RANKS)] + suit] for p in places if turn_corner or 0 <= p <= len(RANKS))

    places = bits(range(low, low + size))
    ends = bits(range(low - 1, low - 1 - room, -1)), bits(range(low + size, low + size + room))
    return Shape(sum(places), places, tuple(filter(None, ends)))


@lru_cache(maxsize=2)
def _straights(turn_corner: bool) -> list[Shape]:
    shapes = (straight_shape(rank, suit, STRAIGHT_SIZE, turn_corner) for suit in SUITS for rank in RANKS)
    return [shape for shape in shapes if len(shape.places) == STRAIGHT_SIZE]


@lru_cache(maxsize=256)
def best_plans(bag: int, wilds: int, contract: Contract, rules: RuleSet) -> tuple[int, list[Plan]]:
    """How many cards the hand lacks, and the plans that lack no more than that."""
    straights, trios = contract.straights, contract.trios
    straight_cap, trio_cap = rules.most_wilds(STRAIGHT_SIZE), rules.most_wilds(TRIO_SIZE)
    runs = _straights(rules.turn_corner) if straights else []
    runs = sorted(runs, key=lambda shape: -(bag & shape.cards).bit_count())
    ranks = sorted(
        [(max(0, TRIO_SIZE - (bag & shape.cards * EVERY_LAYER).bit_count()), shape) for shape in TRIOS.values()]
        if trios
        else []
    )
    plans: list[Plan] = []
    lacking, steps = contract.size, 0

    def add_straight(
        to_add: int, start: int, left: int, gaps: int, over: int, wanted: int, shapes: tuple[Shape, ...]
    ) -> None:
        nonlocal steps
        if not to_add:
            return add_trio(trios, 0, left, gaps, over, wanted, shapes)
        least = gaps - wilds + (trios and trios * ranks[0][0])
        for index in range(start, len(runs)):
            shape = runs[index]
            cards = shape.cards
            steps += 1
            if least + to_add * (STRAIGHT_SIZE - (bag & cards).bit_count()) > lacking or (steps > MAX_STEPS and plans):
                break
            missing = cards & ~left
            count, copies = missing.bit_count(), cards * EVERY_LAYER
            rest = left & ~copies | left >> LAYER & copies
            beyond = over + max(0, count - straight_cap)
            add_straight(to_add - 1, index, rest, gaps + count, beyond, wanted | missing, (*shapes, shape))
        return None

    def add_trio(
        to_add: int, start: int, left: int, gaps: int, over: int, wanted: int, shapes: tuple[Shape, ...]
    ) -> None:
        nonlocal lacking, steps
        if not to_add:
            lacks = max(gaps - wilds, over)
            if lacks < lacking:
                lacking = lacks
                plans.clear()
            if lacks == lacking and len(plans) < MAX_PLANS:
                plans.append(Plan(shapes, left, wanted, gaps))
            return
        for index in range(start, len(ranks)):
            least, shape = ranks[index]
            steps += 1
            if gaps - wilds + to_add * least > lacking or (steps > MAX_STEPS and plans):
                break
            held, count, rest = left & shape.cards * EVERY_LAYER, TRIO_SIZE, left
            while held and count:
                top = 1 << held.bit_length() - 1
                held, count, rest = held ^ top, count - 1, rest ^ top
            beyond = over + max(0, count - trio_cap)
            add_trio(to_add - 1, index, rest, gaps + count, beyond, wanted | (count and shape.cards), (*shapes, shape))

    add_straight(straights, 0, bag, 0, 0, 0, ())
    return lacking, plans


def stranded(spare: int, shapes: tuple[Shape, ...], wilds: int) -> int:
    """The bag of spare cards that could join none of the melds, even with `wilds` to bridge gaps."""
    trios, open_ends = 0, []
    for shape in shapes:
        if not shape.places:
            trios |= shape.cards
        for end in shape.ends:
            for place, card in enumerate(end):
                if not spare & card:
                    if wilds:
                        open_ends.append(end[place + 1 :])
                    break
                copies = card * EVERY_LAYER
                spare = spare & ~copies | spare >> LAYER & copies
    spare &= ~(trios * EVERY_LAYER)
    for end in open_ends:
        if wilds and end and spare & end[0]:
            wilds -= 1
            spare = stranded(spare, (Shape(0, end, (end,)),), 0)
    return spare
