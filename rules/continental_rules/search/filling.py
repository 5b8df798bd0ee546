"""Puts a hand's cards into parts whose shapes are chosen.

Each part first takes every natural that it can, which uses as many as any way could. Parts that are short then get
naturals from those that have more than they need. Wilds fill the gaps that are left.
"""

from continental_rules.search.bags import (
    ACES,
    EVERY_CARD,
    Bag,
    add,
    copy,
    held,
    lowest,
    remove,
    spread,
    subtract,
)
from continental_rules.search.records import compilable
from continental_rules.search.state import MeldRules, Part, Plan, Search


@compilable
def adopt(search: Search, plan: Plan) -> None:
    """Gives the parts the plan's shapes and sizes."""
    for index in range(search.part_count):
        part = search.parts[index]
        part.shape, part.size = plan.shapes >> 8 * index & 0xFF, plan.sizes >> 8 * index & 0xFF


@compilable
def share_naturals(search: Search, rules: MeldRules, pool: Bag, parts: int) -> int:
    """Gives the first so many parts their naturals from the pool, and returns their least shortfall."""
    take_naturals(search, rules, pool, parts)
    return even_out(search, rules, parts)


@compilable
def take_naturals(search: Search, rules: MeldRules, pool: Bag, parts: int) -> None:
    """Leaves the rest of the pool in `Search.left`."""
    left = search.left
    copy(left, pool, EVERY_CARD)
    for index in range(parts):
        part = search.parts[index]
        copy(part.naturals, left, 0)
        if part.straight:
            part.places = spread(part.shape, (1 << part.size) - 1)
            part.naturals.one = part.places & left.one
            part.natural_count = part.naturals.one.bit_count()
            remove(left, part.places)
        else:
            part.places, part.natural_count = ACES << part.shape, 0
            fill_trio(search, rules, part)


@compilable
def fill_trio(search: Search, rules: MeldRules, part: Part) -> None:
    while part.natural_count < part.size and search.left.one & part.places:
        cards = search.left.one & part.places
        card = 1 << lowest(cards & ~rules.wilds or cards)
        remove(search.left, card)
        add(part.naturals, card)
        part.natural_count += 1


@compilable
def even_out(search: Search, rules: MeldRules, parts: int) -> int:
    """Moves naturals to the parts that are short, and returns the shortfall that remains."""
    shortfall = 0
    for index in range(parts):
        while surplus(search.parts[index], rules) < 0 and _borrow(search, rules, parts, index):
            pass
        shortfall -= min(0, surplus(search.parts[index], rules))
    return shortfall


@compilable
def surplus(part: Part, rules: MeldRules) -> int:
    return part.natural_count - part.size + rules.most_wilds[part.size]


@compilable
def _borrow(search: Search, rules: MeldRules, count: int, short: int) -> bool:
    """Gets a part one more natural, along a chain of parts that ends in one with a surplus (an augmenting path)."""
    parts = search.parts
    reached = waiting = 1 << short
    while waiting:
        taker = lowest(waiting)
        waiting &= waiting - 1
        for giver in range(count):
            if reached >> giver & 1 or not parts[giver].naturals.one & _takes(parts[taker]):
                continue
            parts[giver].gives_to = taker
            reached |= 1 << giver
            waiting |= 1 << giver
            if surplus(parts[giver], rules) > 0:
                link = giver
                while link != short:
                    _give(parts[link], parts[parts[link].gives_to])
                    link = parts[link].gives_to
                return True
    return False


@compilable
def _takes(part: Part) -> int:
    return part.places & ~part.naturals.one if part.straight else part.places


@compilable
def _give(giver: Part, taker: Part) -> None:
    cards = giver.naturals.one & _takes(taker)
    remove(giver.naturals, cards & -cards)
    add(taker.naturals, cards & -cards)
    giver.natural_count -= 1
    taker.natural_count += 1


@compilable
def lay_out(search: Search, rules: MeldRules, hand: Bag, pool: Bag) -> None:
    """Fills in each part's `cards`, and leaves the rest of the hand in `Search.left`. The hand must lack nothing.

    The naturals come from `pool`, which is some or all of the hand. The dearest wilds go first.
    """
    left = search.left
    share_naturals(search, rules, pool, search.part_count)
    copy(left, hand, EVERY_CARD)
    for index in range(search.part_count):
        subtract(left, search.parts[index].naturals)
    for index in range(search.part_count):
        part = listed_part(search, index)
        for place in range(part.size):
            cards = part.naturals.one & (spread(part.shape, 1 << place) if part.straight else part.places)
            card = lowest(cards) if cards else dearest(held(left) & rules.wilds, rules)
            remove(part.naturals if cards else left, 1 << card)
            part.cards[place] = card


@compilable
def listed_part(search: Search, index: int) -> Part:
    """A lay-down lists its trios first."""
    return search.parts[(index + search.straights) % search.part_count]


@compilable
def dearest(cards: int, rules: MeldRules) -> int:
    """The card of a set that costs most. The set must not be empty."""
    best = lowest(cards)
    while cards:
        if rules.points[lowest(cards)] > rules.points[best]:
            best = lowest(cards)
        cards &= cards - 1
    return best
