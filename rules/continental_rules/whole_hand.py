"""The exact search for a lay-down of the whole hand, for the house rule `last_deal_all_at_once`.

It chooses only each meld's shape: a trio's rank and size, or a straight's run of places. Shapes can be
filled exactly when their sizes add up to the hand, they have a place for every card that is not wild,
and each group of them can draw on as many naturals as the cap on wilds demands (Hall's theorem).

A heap of cards is one integer of layers, each with a bit per card: layer n has the cards held more than n times.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

from continental_rules.cards import PLAIN_CARDS, RANKS, SUITS, Card
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.ruleset import MAX_PACKS, STRAIGHT_SIZE, TRIO_SIZE, Contract, RuleSet
from continental_rules.shapes import Shape, fill_shapes

_LAYER = len(PLAIN_CARDS)
_BITS = {card: 1 << index for index, card in enumerate(PLAIN_CARDS)}
_EVERY_LAYER = sum(1 << _LAYER * layer for layer in range(MAX_PACKS))
_RANKS = {rank: _EVERY_LAYER * sum(_BITS[rank + suit] for suit in SUITS) for rank in RANKS}
_SUITS = [_EVERY_LAYER * sum(_BITS[rank + suit] for rank in RANKS) for suit in SUITS]
_SUIT_LAYERS = [(suit & (1 << _LAYER) - 1) << _LAYER * layer for suit in _SUITS for layer in range(MAX_PACKS)]


class _Run(NamedTuple):
    """A straight's shape. `mask` has the bits of its places in every layer."""

    mask: int
    size: int
    places: tuple[Card, ...]


class _Left(NamedTuple):
    """What remains for the melds still to be chosen."""

    homeless: int  # cards that are not wild, and have no place yet
    pool: int  # all the cards that a straight could take as naturals, except for the trios' ranks
    naturals: int  # outside the pool, beyond what the chosen runs need
    cards: int


def find_whole_hand(hand: Sequence[Card], contract: Contract, rules: RuleSet) -> list[list[Card]] | None:
    """Melds that make the contract and use every card, trios first; or None."""
    shapes = next(_Search(hand, contract, rules).solutions(), None)
    return fill_shapes(shapes, hand, rules) if shapes else None


class _Search:
    def __init__(self, hand: Sequence[Card], contract: Contract, rules: RuleSet) -> None:
        self.size, self.contract, self.rules = len(hand), contract, rules
        self.held = _heap(hand)
        self.tame = _heap([card for card in hand if card not in rules.wild_cards])
        # The naturals that a meld of each size needs, and the largest meld that each number of them can carry.
        self.needs = [size - rules.most_wilds(size) for size in range(max(self.size, MAX_STRAIGHT) + 1)]
        self.carries = [sum(need <= naturals for need in self.needs) - 1 for naturals in range(self.size + 1)]

    def solutions(self) -> Iterator[list[Shape]]:
        trios, straights = self.contract.trios, self.contract.straights
        if self.size < self.contract.size:
            return
        counts = {rank: (self.held & mask).bit_count() for rank, mask in _RANKS.items()}
        possible = [rank for rank in RANKS if counts[rank] >= self.needs[TRIO_SIZE]]
        if not straights and sum(bool(self.tame & mask) for mask in _RANKS.values()) > trios:
            return
        for ranks in combinations_with_replacement(possible, trios):
            in_trios = sum(map(_RANKS.__getitem__, set(ranks)))
            homeless = self.tame & ~in_trios
            if _straights_needed(homeless) > straights:
                continue
            most = sum(self.most_cards(counts[rank], ranks.count(rank)) for rank in set(ranks))
            start = _Left(homeless, self.held & ~in_trios, (self.held & in_trios).bit_count(), self.size)
            for runs in self.covers(start, self.runs if straights else [], straights, most):
                if (sizes := self.trio_sizes(ranks, runs)) is not None:
                    yield [*map(str.__mul__, ranks, sizes), *(run.places for run in runs)]

    def covers(self, left: _Left, runs: list[_Run], count: int, most_in_trios: int) -> Iterator[list[_Run]]:
        """Choices of `count` runs with a place for every homeless card, but for those that plainly lack naturals."""
        if not count:
            yield []
            return
        trios = self.contract.trios
        # Each straight draws on one layer of one suit: those with homeless cards, then at best the fullest.
        layers = sorted([(left.homeless & mask > 0, (left.pool & mask).bit_count()) for mask in _SUIT_LAYERS])
        if self.most_cards(left.naturals + sum(held for _, held in layers[-count:]), count + trios) < left.cards:
            return
        room = left.cards - TRIO_SIZE * trios
        shortest = left.cards - most_in_trios - MAX_STRAIGHT * (count - 1)
        longest = room - STRAIGHT_SIZE * (count - 1)
        if _straights_needed(left.homeless) == count > 1:
            suits = sum(suit for suit in _SUITS if left.homeless & suit)
            runs = [run for run in runs if run.mask & suits]
        # The last run must hold all the homeless, and any other the one that is held most often.
        wanted = left.homeless if count == 1 else 1 << left.homeless.bit_length() >> 1
        tries = [run for run in runs if run.mask & wanted == wanted and shortest <= run.size <= longest]
        others = [run for run in runs if run.mask & wanted != wanted] if count > 1 else []
        for index, run in enumerate(tries):
            homeless, pool = _peel(left.homeless, run.mask), _peel(left.pool, run.mask)
            naturals = left.naturals + left.pool.bit_count() - pool.bit_count() - self.needs[run.size]
            if count == 1 and self.most_cards(naturals, trios) < left.cards - run.size:
                continue
            if homeless.bit_count() <= room - run.size and _straights_needed(homeless) < count:
                after = _Left(homeless, pool, naturals, left.cards - run.size)
                for rest in self.covers(after, tries[index:] + others, count - 1, most_in_trios):
                    yield [run, *rest]

    def most_cards(self, naturals: int, melds: int) -> int:
        """The most that so many melds can hold, however they share the naturals."""
        if not melds:
            return 0 if naturals >= 0 else -1
        least = self.needs[TRIO_SIZE]
        rest = naturals - least * (melds - 1)
        return self.carries[rest] + self.carries[least] * (melds - 1) if rest >= least else 0

    @cached_property
    def runs(self) -> list[_Run]:
        once = self.held & (1 << _LAYER) - 1
        return [run for run in _runs(self.rules.turn_corner) if (once & run.mask).bit_count() >= self.needs[run.size]]

    def trio_sizes(self, ranks: tuple[str, ...], runs: list[_Run]) -> list[int] | None:
        """Sizes with which the trios take all that the straights leave, if every meld can have its naturals."""
        homeless = self.tame
        for run in runs:
            homeless = _peel(homeless, run.mask)
        sizes = [TRIO_SIZE] * len(ranks)
        for rank in set(ranks):
            sizes[ranks.index(rank)] += max(0, (homeless & _RANKS[rank]).bit_count() - TRIO_SIZE * ranks.count(rank))
        extra = self.size - sum(sizes) - sum(run.size for run in runs)
        if extra < 0:
            return None

        # For each group of melds, numbered by a bit for each member: the cards it leaves, and the naturals it needs.
        groups = [(self.held, 0)]
        for rank, size in zip(ranks, sizes, strict=True):
            groups += [(left & ~_RANKS[rank], need + self.needs[size]) for left, need in groups]
        for run in runs:
            groups += [(_peel(left, run.mask), need + self.needs[run.size]) for left, need in groups]
        spare = [self.held.bit_count() - left.bit_count() - need for left, need in groups]
        if min(spare) < 0:
            return None

        # A spare natural carries as many cards in one trio as in another, so each may take all that it can.
        for trio, size in enumerate(sizes):
            own = [group for group in range(len(groups)) if group >> trio & 1]
            sizes[trio] = min(size + extra, self.carries[self.needs[size] + min(spare[group] for group in own)])
            extra -= sizes[trio] - size
            for group in own:
                spare[group] -= self.needs[sizes[trio]] - self.needs[size]
        return None if extra else sizes


def _straights_needed(heap: int) -> int:
    """A straight has one suit, and one copy of a card: so one for each layer of each suit."""
    return sum(-(-(heap & suit).bit_length() // _LAYER) for suit in _SUITS) if heap else 0


def _heap(cards: Sequence[Card]) -> int:
    copies = Counter(card for card in cards if card in _BITS)
    return sum(_BITS[card] << _LAYER * layer for card, count in copies.items() for layer in range(count))


def _peel(heap: int, mask: int) -> int:
    """The heap with one copy fewer of each card in the mask."""
    return heap & ~mask | heap >> _LAYER & mask


@cache
def _runs(turn_corner: bool) -> list[_Run]:
    runs = []
    for suit in SUITS:
        line = [rank + suit for rank in (RANKS * 2 if turn_corner else RANKS + "A")]
        for size in range(STRAIGHT_SIZE, MAX_STRAIGHT + 1):
            for low in range(min(len(RANKS), len(line) - size + 1)):
                places = tuple(line[low : low + size])
                runs.append(_Run(_EVERY_LAYER * sum(map(_BITS.__getitem__, places)), size, places))
    return runs
