"""Cards as numbers and bits.

A *card* is 13 * suit + rank, counted from the ace of clubs, and the joker is 52. A *set* is an integer with a
bit for each card in it. A `Bag` can hold several copies of a card.
"""

from continental_rules.search.records import Record, compilable

RANKS = 13
JOKER = 52
CARDS = 53
EVERY_CARD = (1 << CARDS) - 1
PLAIN = (1 << JOKER) - 1
CLUBS = (1 << RANKS) - 1
ACES = PLAIN // CLUBS
KINGS = ACES << RANKS - 1


class Bag(Record):
    """Cards with repeats: the sets of plain cards held at least once, twice and so on, and a count of jokers."""

    one: int
    two: int
    three: int
    four: int
    jokers: int


@compilable
def lowest(cards: int) -> int:
    """The first card of a set that is not empty."""
    return ((cards & -cards) - 1).bit_count()


@compilable
def spread(first: int, places: int) -> int:
    """The set of cards that lie so many places above `first`, for each bit of `places`. Aces follow kings."""
    rank = first % RANKS
    ranks = places << rank
    return ((ranks | ranks >> RANKS) & CLUBS) << first - rank


@compilable
def above(cards: int, turn_corner: bool) -> int:
    """The cards that could follow these at the high end of a straight."""
    cards &= PLAIN if turn_corner else PLAIN ^ ACES
    return (cards & ~KINGS) << 1 | (cards & KINGS) >> RANKS - 1


@compilable
def below(cards: int, turn_corner: bool) -> int:
    """The cards that could follow these at the low end of a straight."""
    cards &= PLAIN if turn_corner else PLAIN ^ ACES
    return (cards & ~ACES) >> 1 | (cards & ACES) << RANKS - 1


@compilable
def held(bag: Bag) -> int:
    """The set of the cards in the bag."""
    return bag.one | min(bag.jokers, 1) << JOKER


@compilable
def count(bag: Bag, cards: int) -> int:
    """How many cards of the set the bag holds, with repeats."""
    twice = (bag.one & cards).bit_count() + (bag.two & cards).bit_count() + bag.jokers * (cards >> JOKER & 1)
    return twice + (bag.three & cards).bit_count() + (bag.four & cards).bit_count() if bag.three else twice


@compilable
def size(bag: Bag) -> int:
    return count(bag, EVERY_CARD)


@compilable
def add(bag: Bag, cards: int) -> None:
    """Adds one copy of each card in the set."""
    if bag.one & cards:
        bag.four |= bag.three & cards
        bag.three |= bag.two & cards
        bag.two |= bag.one & cards
    bag.one |= cards & PLAIN
    bag.jokers += cards >> JOKER


@compilable
def remove(bag: Bag, cards: int) -> None:
    """Removes one copy of each card in the set, where the bag has one."""
    bag.one = bag.one & ~cards | bag.two & cards
    if bag.two & cards:
        bag.two = bag.two & ~cards | bag.three & cards
        bag.three = bag.three & ~cards | bag.four & cards
        bag.four &= ~cards
    if cards >> JOKER:
        bag.jokers = max(0, bag.jokers - (cards >> JOKER))


@compilable
def subtract(bag: Bag, other: Bag) -> None:
    for cards in (other.one, other.two, other.three, other.four):
        if cards:
            remove(bag, cards)
    bag.jokers -= other.jokers


@compilable
def copy(target: Bag, source: Bag, cards: int) -> None:
    """Makes `target` the part of `source` that lies in the set. They may be the same bag."""
    target.one = source.one & cards
    target.two = source.two & cards
    target.three = source.three & cards
    target.four = source.four & cards
    target.jokers = source.jokers * (cards >> JOKER & 1)


@compilable
def same(bag: Bag, other: Bag) -> bool:
    differences = bag.one ^ other.one | bag.two ^ other.two | bag.three ^ other.three | bag.four ^ other.four
    return not differences and bag.jokers == other.jokers


@compilable
def commonest(bag: Bag, cards: int) -> int:
    """The plain card of the set that the bag holds most often, and the last if several tie. It must hold one."""
    return (bag.four & cards or bag.three & cards or bag.two & cards or bag.one & cards).bit_length() - 1


@compilable
def take_rank(bag: Bag, rank: int, wilds: int) -> int:
    """Removes and gives a card of the rank, and a wild one only if there is no other. The bag must hold one."""
    cards = ACES << rank
    card = commonest(bag, cards & ~wilds if bag.one & cards & ~wilds else cards)
    remove(bag, 1 << card)
    return card
