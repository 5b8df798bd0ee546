"""What a search is given, and what it works in.

A *part* is one meld that the contract asks for. Its *shape* says where it lies: a trio's rank, or the card of a
straight's lowest place. A place with no natural is a *gap*. A part *needs* so many naturals that wilds may fill the
rest, and its *shortfall* is how many of those it lacks.
"""

from typing import Annotated

from continental_rules.search.bags import CARDS, RANKS, Bag
from continental_rules.search.records import Record, compilable

MAX_PARTS = 7
MAX_MELD = 56  # cards: a whole rank and every wild
MAX_PLANS = 120


class MeldRules(Record):
    """What a `RuleSet` says about melds, in numbers."""

    wilds: int  # a set
    points: Annotated[list[int], CARDS]
    turn_corner: bool
    extra_cards: bool
    most_wilds: Annotated[list[int], MAX_MELD + 2]  # by a meld's size
    # Under every cap, n naturals can carry a meld of `per_natural * n + per_meld` cards.
    per_natural: int
    per_meld: int
    firsts: Annotated[list[int], RANKS + 1]  # by a straight's size, the set of its shapes


class Part(Record):
    """One meld of the contract, and where a search has put it."""

    straight: bool
    least: int  # the size that the contract asks for
    size: int
    shape: int
    # `filling` sets the rest.
    places: int  # the set of cards that are natural in it
    naturals: Bag
    natural_count: int
    gives_to: int  # the part that wants one of its naturals
    cards: Annotated[list[int], MAX_MELD, "i1"]


class Plan(Record):
    """Shapes for some or all of the parts, and what they leave of a hand."""

    shapes: int  # a byte for each part
    sizes: int  # likewise
    spare: Bag
    gaps: int
    wanted: int  # the set that would fill a gap
    dead: int  # for the bots to fill in


class Step(Record):
    """One level of the search for the contract. Compiled code has no recursion, so these are kept in a stack."""

    before: Plan
    own_wilds: int  # wilds that stand for themselves, and so can fill no gap
    shortfall: int
    surplus: int  # of this level's part, when it has taken what it can
    # The shapes of this level's part, as sets, by the gaps that each would have if it had the hand to itself.
    by_gaps: Annotated[list[int], RANKS + 1]
    ranked_at: int  # equal parts share the `by_gaps` of the first
    alike: int  # this part and the equal ones after it
    later_gaps: int  # the least that the parts after those can have
    later_shortfall: int
    tried_gaps: int
    untried: int  # the rest of `by_gaps[tried_gaps]`


class Cover(Record):
    """One level of the search for a whole hand."""

    pool: Bag  # the cards that no straight has taken
    in_trios: int  # the set of the trios' cards
    surplus: int  # the naturals that the straights have taken, less those that they need
    cards: int  # how many are left for the parts that have no size yet
    unplaced: int  # a bit for each straight that has no shape yet
    longest: int
    size: int
    untried: int


class Search(Record):
    """A contract, with room to search for it. `add_part` gives it the parts."""

    parts: Annotated[list[Part], MAX_PARTS]  # straights before trios, and the longest first
    part_count: int
    straights: int
    size: int
    steps: Annotated[list[Step], MAX_PARTS + 1]
    covers: Annotated[list[Cover], MAX_PARTS + 1]
    most_lacking: int  # what a plan must match to be kept
    most_gaps: int
    least_lacking: int  # no plan can do better
    plans: Annotated[list[Plan], MAX_PLANS]
    plan_count: int
    left: Bag  # the cards that `filling` has not used


@compilable
def add_part(search: Search, straight: bool, least: int) -> None:
    part = search.parts[search.part_count]
    part.straight, part.least = straight, least
    search.part_count += 1
    search.straights += straight
    search.size += least
