"""Melds, and what can be added to them (rules 3 and 5.3)."""

from continental_bots.core.state import HIGH, LOW, NO_SWAPS, SWAPS_IN_STRAIGHTS, Game, Meld, Rules
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.search.bags import ACES, RANKS, above, below, spread
from continental_rules.search.records import compilable


@compilable
def naturals_at(meld: Meld, place: int) -> int:
    """The set of cards that stand for themselves in a place."""
    return spread(meld.first, 1 << place) if meld.straight else ACES << meld.first


@compilable
def fitting(meld: Meld, end: int, rules: Rules) -> int:
    """The set of cards that can be laid off on one end."""
    naturals = meld.low if end == LOW else meld.high
    return naturals | rules.wilds if naturals and meld.takes_wild else naturals


@compilable
def taken_by(meld: Meld, rules: Rules) -> int:
    """The set of cards that can be laid off on either end."""
    return fitting(meld, HIGH, rules) | fitting(meld, LOW, rules)


@compilable
def table_takes(game: Game) -> int:
    """The set of cards that could be laid off."""
    cards = 0
    for meld in range(game.meld_count):
        cards |= taken_by(game.melds[meld], game.rules)
    return cards


@compilable
def swappable(meld: Meld, rules: Rules) -> int:
    """The set of cards that can take the place of a wild."""
    cards = 0
    if meld.wilds and rules.swaps != NO_SWAPS and (meld.straight or rules.swaps != SWAPS_IN_STRAIGHTS):
        for place in range(meld.size):
            if not naturals_at(meld, place) >> meld.cards[place] & 1:
                cards |= naturals_at(meld, place)
    return cards


@compilable
def read_cards(meld: Meld, rules: Rules) -> None:
    """Works out the rest of a meld from its kind, `first`, `size` and `cards`."""
    meld.wilds = meld.size
    for place in range(meld.size):
        meld.wilds -= naturals_at(meld, place) >> meld.cards[place] & 1
    _find_ends(meld, rules)


@compilable
def copy_outline(target: Meld, source: Meld) -> None:
    """Copies all but the cards."""
    target.straight, target.first, target.size, target.wilds = source.straight, source.first, source.size, source.wilds
    target.low, target.high, target.takes_wild = source.low, source.high, source.takes_wild


@compilable
def copy_meld(target: Meld, source: Meld) -> None:
    copy_outline(target, source)
    for place in range(source.size):
        target.cards[place] = source.cards[place]


@compilable
def extend_outline(meld: Meld, card: int, end: int, rules: Rules) -> None:
    """Makes the meld take what it would with one more card, but does not put the card in it."""
    meld.wilds += 1 - ((meld.low if end == LOW else meld.high) >> card & 1)
    if end == LOW:
        meld.first += -1 if meld.first % RANKS else RANKS - 1
    meld.size += 1
    _find_ends(meld, rules)


@compilable
def extend(meld: Meld, card: int, end: int, rules: Rules) -> None:
    place = meld.size
    while end == LOW and place:
        meld.cards[place] = meld.cards[place - 1]
        place -= 1
    meld.cards[place] = card
    extend_outline(meld, card, end, rules)


@compilable
def swap(meld: Meld, card: int, rules: Rules) -> int:
    """Puts a `swappable` card in the place of the first wild that stands for it, and gives that wild."""
    place = 0
    while naturals_at(meld, place) & (1 << card | 1 << meld.cards[place]) != 1 << card or meld.cards[place] == card:
        place += 1
    wild, meld.cards[place] = meld.cards[place], card
    read_cards(meld, rules)
    return wild


@compilable
def _find_ends(meld: Meld, rules: Rules) -> None:
    if not meld.straight:
        meld.low, meld.high = 0, ACES << meld.first
    elif meld.size == MAX_STRAIGHT:
        meld.low = meld.high = 0
    else:
        meld.low = below(1 << meld.first, rules.turn_corner)
        meld.high = above(naturals_at(meld, meld.size - 1), rules.turn_corner)
    meld.takes_wild = not rules.cap_lay_offs or meld.wilds < rules.most_wilds[meld.size + 1]
