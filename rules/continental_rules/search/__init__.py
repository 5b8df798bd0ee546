"""The exact search for a contract in a hand.

Every legal meld contains one of the minimum size or one of `_LONG_STRAIGHTS`, so only those are tried.
A hand is one integer with a byte for each count that matters: of every card, of every rank, of wilds,
and of cards beyond the contract's minimum. A way to make a meld is an integer of the same shape, so
taking it from the hand is one subtraction, and a count that runs out clears the guard bit of its byte.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from continental_rules.cards import JOKER, PLAIN_CARDS, RANKS, SUITS, Card, has_rank
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE, Contract, RuleSet

_PER_SUIT = len(RANKS)
# Where each group of bytes starts. Wild cards that have a rank are counted apart from naturals of it.
_NATURAL_RANKS = len(PLAIN_CARDS)
_WILD_RANKS = _NATURAL_RANKS + _PER_SUIT
_WILDS = _WILD_RANKS + _PER_SUIT
_SPARE = _WILDS + 1
_WIDTH = _SPARE + 1
_GUARDS = int.from_bytes(b"\x80" * _WIDTH, "little")
_ONE_WILD = 1 << 8 * _WILDS
_ONE_SPARE = 1 << 8 * _SPARE
_HELD_OR_NOT = bytes([0] + [1] * 255)
# Under the cap `fewer` these are legal, and no shorter part of them is. Each is a size and its natural places.
_LONG_STRAIGHTS = ((5, (0, 1, 4)), (5, (0, 2, 4)), (5, (0, 3, 4)), (7, (0, 1, 5, 6)))


class _Way(NamedTuple):
    """One way to make a meld. In `places` a card or a rank stands for a natural, and None for a wild."""

    wilds: int
    takes: int
    places: tuple[str | None, ...]


class _Shapes:
    """What the search needs to know of a rule set, with the ways that it has worked out."""

    def __init__(self, wild_cards: frozenset[Card], trio_wilds: int, straight_wilds: int, corner: bool) -> None:
        self.trio_wilds = trio_wilds
        self.straight_wilds = straight_wilds
        self.corner = corner
        self.weights = {JOKER: _ONE_WILD}
        for index, card in enumerate(PLAIN_CARDS):
            wild = card in wild_cards
            rank = (_WILD_RANKS if wild else _NATURAL_RANKS) + index % _PER_SUIT
            self.weights[card] = (1 << 8 * index) + (1 << 8 * rank) + wild * _ONE_WILD
        self.straights = lru_cache(maxsize=8192)(self._straights)
        self.long_straights = lru_cache(maxsize=2048)(self._long_straights)
        self.trios = lru_cache(maxsize=2048)(self._trios)
        self._straight = lru_cache(maxsize=None)(self._new_straight)

    def _lows(self, size: int) -> range:
        return range(_PER_SUIT if self.corner else _PER_SUIT - size + 2)

    def _straights(self, suit: int, held: bytes, wilds: int) -> list[_Way]:
        ways, twice_round = {}, held * 2
        for low in self._lows(STRAIGHT_SIZE):
            if twice_round.count(1, low, low + STRAIGHT_SIZE) + wilds < STRAIGHT_SIZE:
                continue
            window = [(low + place) % _PER_SUIT for place in range(STRAIGHT_SIZE)]
            present = [rank for rank in window if held[rank]]
            for size in range(STRAIGHT_SIZE - wilds, len(present) + 1):
                for naturals in combinations(present, size):
                    ways[naturals] = self._straight(suit, low, STRAIGHT_SIZE, naturals)
        return list(ways.values())

    def _long_straights(self, suit: int, held: bytes) -> list[_Way]:
        return [
            self._straight(suit, low, size, naturals)
            for size, places in _LONG_STRAIGHTS
            for low in self._lows(size)
            if held[low]
            for naturals in [tuple((low + place) % _PER_SUIT for place in places)]
            if all(map(held.__getitem__, naturals))
        ]

    def _new_straight(self, suit: int, low: int, size: int, naturals: tuple[int, ...]) -> _Way:
        window = [(low + place) % _PER_SUIT for place in range(size)]
        places = tuple(RANKS[rank] + SUITS[suit] if rank in naturals else None for rank in window)
        takes = sum(self.weights[card] if card else _ONE_WILD for card in places)
        return _Way(places.count(None), takes + (size - STRAIGHT_SIZE) * _ONE_SPARE, places)

    def _trios(self, rank: int, naturals: int, wilds_of_rank: int, wilds: int) -> list[_Way]:
        ways = []
        for own in range(min(wilds_of_rank, TRIO_SIZE) + 1):
            for plain in range(max(0, TRIO_SIZE - wilds - own), min(naturals, TRIO_SIZE - own) + 1):
                gaps = TRIO_SIZE - plain - own
                takes = (plain << 8 * (_NATURAL_RANKS + rank)) + (own << 8 * (_WILD_RANKS + rank))
                places = (RANKS[rank],) * (plain + own) + (None,) * gaps
                ways.append(_Way(gaps, takes + (own + gaps) * _ONE_WILD, places))
        return ways


_shared_shapes = lru_cache(maxsize=8)(_Shapes)


@lru_cache(maxsize=8)
def _shapes(rules: RuleSet) -> _Shapes:
    caps = rules.most_wilds(TRIO_SIZE), rules.most_wilds(STRAIGHT_SIZE)
    return _shared_shapes(rules.wild_cards, *caps, rules.turn_corner)


def find_contract(hand: Sequence[Card], contract: Contract, rules: RuleSet, keep: int = 0) -> list[list[Card]] | None:
    """The contract in melds of minimum size with as few wilds as possible, trios first; or None.

    At least `keep` cards stay in the hand.
    """
    spare = len(hand) - keep - contract.size
    if spare < 0:
        return None
    shapes = _shapes(rules)
    packed = sum(map(shapes.weights.__getitem__, hand)) + min(spare, 0x7F) * _ONE_SPARE
    counts = packed.to_bytes(_WIDTH, "little")
    wilds = counts[_WILDS]

    straights: list[_Way] = []
    longer: list[_Way] = []
    if contract.straights:
        held, most = counts.translate(_HELD_OR_NOT), min(wilds, shapes.straight_wilds)
        for suit in range(len(SUITS)):
            of_suit = held[suit * _PER_SUIT : (suit + 1) * _PER_SUIT]
            straights += shapes.straights(suit, of_suit, most)
            if rules.wild_cap == "fewer" and wilds > most and spare:
                longer += shapes.long_straights(suit, of_suit)
        if not straights and not longer:
            return None
    trios: list[_Way] = []
    if contract.trios:
        most = min(wilds, shapes.trio_wilds)
        for rank in range(_PER_SUIT):
            naturals, own = counts[_NATURAL_RANKS + rank], counts[_WILD_RANKS + rank]
            if naturals + own + most >= TRIO_SIZE:
                trios += shapes.trios(rank, naturals, own, most)
        if not trios:
            return None

    trios.sort()
    left = packed | _GUARDS
    # What the trios cost at best, with no straight competing for their cards, bounds the whole search.
    alone = _cheapest(left, [trios] * contract.trios, wilds, 0)
    if alone is None:
        return None
    if not contract.straights:
        return _lay_out(alone, hand, rules)
    for choices in filter(None, (straights, longer and straights + longer)):
        needed = [sorted(choices)] * contract.straights + [trios] * contract.trios
        if ways := _cheapest(left, needed, wilds, sum(way.wilds for way in alone), contract.straights):
            return _lay_out(ways, hand, rules)
    return None


def _cheapest(left: int, needed: list[list[_Way]], wilds: int, reserve: int, first: int = 0) -> list[_Way] | None:
    """One way from each list, using the fewest wilds. Those after the `first` need `reserve` wilds or more."""
    chooser = _Chooser(needed, first or len(needed), reserve)
    most = min(wilds, sum(ways[-1].wilds for ways in needed))
    for budget in range(reserve, most + 1):
        if (found := chooser.choose(left, 0, 0, budget)) is not None:
            return found
    return None


class _Chooser:
    """Not a closure: one that calls itself is a cycle, which a server would have to stop and collect."""

    def __init__(self, needed: list[list[_Way]], first: int, reserve: int) -> None:
        self.needed, self.first, self.reserve = needed, first, reserve
        self.tried: set[tuple[int, int]] = set()

    def choose(self, left: int, depth: int, start: int, budget: int) -> list[_Way] | None:
        total, first = len(self.needed), self.first
        if depth == total:
            return []
        if depth == first:
            # Trios ignore suits, so many choices of straights leave them the same problem.
            problem = left >> 8 * _NATURAL_RANKS, budget
            if problem in self.tried:
                return None
            self.tried.add(problem)
        ways = self.needed[depth]
        alike, spare = (first - depth, budget - self.reserve) if depth < first else (total - depth, budget)
        for index in range(start, len(ways)):
            way = ways[index]
            # The lists are sorted, so the melds of this kind that follow cost no less than this one.
            if way.wilds * alike > spare:
                break
            rest = left - way.takes
            if rest & _GUARDS == _GUARDS:
                found = self.choose(rest, depth + 1, index if alike > 1 else 0, budget - way.wilds)
                if found is not None:
                    return [way, *found]
        return None


def _lay_out(ways: list[_Way], hand: Sequence[Card], rules: RuleSet) -> list[list[Card]]:
    """Puts real cards in the places: named cards first, then ranks, then wilds."""
    spare = sorted(hand, key=lambda card: (card in rules.wild_cards, card != JOKER, card))
    for way in ways:
        for place in way.places:
            if place in PLAIN_CARDS:
                spare.remove(place)

    def take(place: str | None) -> Card:
        if place in PLAIN_CARDS:
            return place
        card = next(c for c in spare if (has_rank(c, place) if place else c in rules.wild_cards))
        spare.remove(card)
        return card

    naturals = [[place and take(place) for place in way.places] for way in ways]
    return sorted(([card or take(None) for card in meld] for meld in naturals), key=len)
