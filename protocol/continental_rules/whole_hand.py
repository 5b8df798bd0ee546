"""The exact search for a lay-down of the whole hand, for the house rule `last_deal_all_at_once`.

Every natural must be in some meld, so the search takes the first one left and tries each meld that
could hold it. Wilds are only counted on the way, and are shared out at the end.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from continental_rules.cards import JOKER, PLAIN_CARDS, RANKS, SUITS, Card
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE, Contract, RuleSet
from continental_rules.search import find_contract

_SUIT_CARDS = {suit: [rank + suit for rank in RANKS] for suit in SUITS}


class _Core(NamedTuple):
    """A meld from its first natural to its last, with None in the gaps, and the wilds that it can take."""

    places: tuple[Card | None, ...]
    least_wilds: int
    most_wilds: int
    room_above: int | None = None  # None for a trio


def find_whole_hand(hand: Sequence[Card], contract: Contract, rules: RuleSet) -> list[list[Card]] | None:
    """Melds that make the contract and use every card, trios first; or None."""
    search = _Search(hand, rules)
    if not search.can_cover(contract.trios, contract.straights) or not find_contract(hand, contract, rules):
        return None
    cores = search.cores(contract.trios, contract.straights, 0, 0)
    return _share_wilds(cores, hand) if cores else None


class _Search:
    def __init__(self, hand: Sequence[Card], rules: RuleSet) -> None:
        self.rules = rules
        self.size = len(hand)
        self.left = {card: hand.count(card) for card in (*PLAIN_CARDS, JOKER)}
        self.naturals = {s: [c for c in _SUIT_CARDS[s] if c not in rules.wild_cards] for s in SUITS}
        self.dead_ends: set[tuple[int, ...]] = set()

    def straights_needed(self, suit: str, trios: int) -> int:
        """At least this many, even if the trios take the suit's most repeated ranks."""
        return sorted((self.left[card] for card in self.naturals[suit]), reverse=True)[trios]

    def can_cover(self, trios: int, straights: int) -> bool:
        return sum(self.straights_needed(suit, trios) for suit in SUITS) <= straights

    def cores(self, trios: int, straights: int, least: int, most: int) -> list[_Core] | None:
        """The remaining melds, given the range of wilds that the earlier ones can take."""
        wilds = sum(self.left[card] for card in self.rules.wild_cards)
        state = (trios, straights, least, min(most, wilds), *self.left.values())
        if least > wilds or state in self.dead_ends or not self.can_cover(trios, straights):
            return None
        if not trios and not straights:
            return [] if wilds <= most else None
        held = [card for card in PLAIN_CARDS if self.left[card]]
        # Jokers are never natural, and there is no room for them beyond what the other cards allow.
        if self.left[JOKER] > most + self.capacity(sum(self.left.values()) - self.left[JOKER], trios + straights):
            return None
        anchors = [card for card in held if card not in self.rules.wild_cards][:1] or held
        for anchor in anchors:
            for core in self.melds_with(anchor, trios, straights, wilds - least):
                is_trio = core.room_above is None
                self.count(core, -1)
                rest = self.cores(
                    trios - is_trio,
                    straights - (not is_trio),
                    least + core.least_wilds,
                    most + core.most_wilds,
                )
                self.count(core, +1)
                if rest is not None:
                    return [core, *rest]
        self.dead_ends.add(state)
        return None

    def count(self, core: _Core, change: int) -> None:
        for card in core.places:
            if card:
                self.left[card] += change

    def capacity(self, naturals: int, melds: int = 1) -> int:
        """The most wilds that so many naturals can carry."""
        match self.rules.wild_cap:
            case "half":
                return naturals
            case "fewer":
                return naturals - melds
            case "one":
                return melds
            case "any":
                return self.size

    def melds_with(self, anchor: Card, trios: int, straights: int, wilds: int) -> Iterator[_Core]:
        if trios:
            yield from self.trios_with(anchor)
        others = sum(self.straights_needed(suit, trios) for suit in SUITS if suit != anchor[1])
        if straights > others:
            yield from self.straights_with(anchor, trios, straights - others, wilds)

    def trios_with(self, anchor: Card) -> Iterator[_Core]:
        cards = [anchor[0] + suit for suit in SUITS]
        for counts in product(*(range(self.left[card], (card == anchor) - 1, -1) for card in cards)):
            places = tuple(card for card, count in zip(cards, counts, strict=True) for _ in range(count))
            least, most = max(0, TRIO_SIZE - len(places)), self.capacity(len(places))
            if least <= most:
                yield _Core(places, least, most)

    def straights_with(self, anchor: Card, trios: int, of_suit: int, wilds: int) -> Iterator[_Core]:
        suit = _SUIT_CARDS[anchor[1]]
        # The suit's other straights cannot hold every copy of these, so only a trio excuses leaving one.
        pressing = {card for card in self.naturals[anchor[1]] if self.left[card] >= of_suit}
        wilds = min(wilds, self.rules.most_wilds(MAX_STRAIGHT))

        def grow(run: list[Card], places: tuple[Card | None, ...], gaps: int, excuses: int) -> Iterator[_Core]:
            if len(places) < len(run):
                card = run[len(places)]
                if self.left[card]:
                    yield from grow(run, (*places, card), gaps, excuses)
                if places and card != anchor and gaps < wilds and excuses >= (card in pressing):
                    yield from grow(run, (*places, None), gaps + 1, excuses - (card in pressing))
            if places and places[-1] and anchor in places and len(pressing.difference(places)) <= trios:
                naturals = len(places) - gaps
                least = max(len(places), STRAIGHT_SIZE) - naturals
                most = min(self.capacity(naturals), MAX_STRAIGHT - naturals)
                if least <= most:
                    yield _Core(places, least, most, len(run) - len(places))

        for low in range(len(suit)):
            run = (suit + suit if self.rules.turn_corner else [*suit, suit[0]])[low : low + MAX_STRAIGHT]
            if anchor in run:
                yield from grow(run, (), 0, trios)


def _share_wilds(cores: list[_Core], hand: Sequence[Card]) -> list[list[Card]]:
    wilds = list((Counter(hand) - Counter(card for core in cores for card in core.places if card)).elements())
    extra = len(wilds) - sum(core.least_wilds for core in cores)
    melds = []
    for core in sorted(cores, key=lambda core: core.room_above is not None):
        taken = min(extra, core.most_wilds - core.least_wilds)
        extra -= taken
        padding = core.least_wilds + taken - core.places.count(None)
        above = padding if core.room_above is None else min(padding, core.room_above)
        places = (None,) * (padding - above) + core.places + (None,) * above
        melds.append([card or wilds.pop() for card in places])
    return melds
