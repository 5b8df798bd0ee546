"""Melds on the table, and what can be added to them (rules 3 and 5.3)."""

from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from continental_rules.cards import RANKS, SUITS, Card, Rank, Suit, has_rank, spell
from continental_rules.refusals import IllegalMove, Reason
from continental_rules.ruleset import MeldKind, RuleSet

End: TypeAlias = Literal["low", "high"]
"""An end of a straight."""

MAX_STRAIGHT = len(RANKS)

_CAPS = {
    "half": "more wilds than naturals",
    "fewer": "as many wilds as naturals",
    "one": "more than one wild",
    "any": "only wilds",
}


class Meld(Struct, frozen=True, omit_defaults=True, kw_only=True, cache_hash=True, gc=False):
    """A trio or a straight on the table."""

    id: int
    """The meld's number, from 0 in each deal."""
    seat: int
    """The seat that laid it down."""
    kind: MeldKind
    """What it is."""
    cards: tuple[Card, ...]
    """Its cards. A straight lies from low to high, and a trio has its newest card last."""
    rank: Rank
    """A trio's rank, or that of a straight's lowest place. A lay-off at the low end lowers it by one."""
    suit: Suit | None = None
    """A straight's suit."""

    def card_at(self, place: int) -> Card:
        """The natural card of a place in a straight; -1 is the place below it."""
        return f"{RANKS[(RANKS.index(self.rank) + place) % len(RANKS)]}{self.suit}"

    def is_natural(self, card: Card, place: int) -> bool:
        """A wild that stands for itself counts as natural (rules 1.4)."""
        return has_rank(card, self.rank) if self.kind == "trio" else card == self.card_at(place)

    @property
    def wild_places(self) -> list[int]:
        return [place for place, card in enumerate(self.cards) if not self.is_natural(card, place)]

    @property
    def turns_corner(self) -> bool:
        return self.kind == "straight" and RANKS.index(self.rank) + len(self.cards) > len(RANKS) + 1

    def extended(self, card: Card, end: End | None) -> "Meld":
        """This meld with one more card, legal or not."""
        if end == "low" and self.kind == "straight":
            return replace(self, cards=(card, *self.cards), rank=self.card_at(-1)[0])
        return replace(self, cards=(*self.cards, card))

    def replaced(self, place: int, card: Card) -> "Meld":
        return replace(self, cards=(*self.cards[:place], card, *self.cards[place + 1 :]))


def check_meld(meld: Meld, rules: RuleSet) -> None:
    """Every card is natural in its place or wild, within the cap, in a shape that the rules allow."""
    wilds = [meld.cards[place] for place in meld.wild_places]
    if not rules.wild_cards.issuperset(wilds):
        raise IllegalMove(Reason.NOT_A_MELD, f"{spell(meld.cards)} is not a {meld.kind}")
    if meld.kind == "straight" and len(meld.cards) > MAX_STRAIGHT:
        raise IllegalMove(Reason.STRAIGHT_TOO_LONG, f"a straight has at most 13 cards: {spell(meld.cards)}")
    if meld.turns_corner and not rules.turn_corner:
        raise IllegalMove(Reason.TURNS_CORNER, f"a straight cannot turn the corner: {spell(meld.cards)}")
    if len(wilds) > rules.most_wilds(len(meld.cards)):
        raise too_many_wilds(meld.cards, rules)


def too_many_wilds(cards: tuple[Card, ...], rules: RuleSet) -> IllegalMove:
    return IllegalMove(Reason.TOO_MANY_WILDS, f"a meld cannot hold {_CAPS[rules.wild_cap]}: {spell(cards)}")


@lru_cache(maxsize=16384)
def fits(meld: Meld, rules: RuleSet) -> dict[Card, tuple[End | None, ...]]:
    """Each card that can be laid off on the meld, with the ends that take it. A trio's end is None."""
    naturals: dict[End | None, list[Card]] = {}
    if meld.kind == "trio":
        naturals[None] = [meld.rank + suit for suit in SUITS]
    elif len(meld.cards) < MAX_STRAIGHT:
        if rules.turn_corner or meld.rank != "A":
            naturals["low"] = [meld.card_at(-1)]
        if rules.turn_corner or meld.card_at(len(meld.cards) - 1)[0] != "A":
            naturals["high"] = [meld.card_at(len(meld.cards))]
    takes_wild = not rules.cap_lay_offs or len(meld.wild_places) < rules.most_wilds(len(meld.cards) + 1)
    found: dict[Card, tuple[End | None, ...]] = {}
    for end, cards in naturals.items():
        for card in rules.wild_cards.union(cards) if takes_wild else cards:
            found[card] = (*found.get(card, ()), end)
    return found


def end_for(meld: Meld, card: Card, end: End | None, rules: RuleSet) -> End | None:
    """Where a lay-off goes: the named end, else the one that fits, else the high one."""
    ends = fits(meld, rules).get(card, ())
    if ends and (end is None or meld.kind == "trio"):
        return ends[-1]
    if end in ends:
        return end
    for attempt in (end,) if end else ("high", "low"):
        try:
            check_meld(meld.extended(card, attempt), rules)
        except IllegalMove as refusal:
            if refusal.reason != Reason.NOT_A_MELD and (rules.cap_lay_offs or refusal.reason != Reason.TOO_MANY_WILDS):
                raise
    wanted = sorted(c for c, at in fits(meld, rules).items() if not end or end in at or None in at)
    place = f"the {end} end of " if end and meld.kind == "straight" else ""
    raise IllegalMove(
        Reason.DOES_NOT_FIT,
        f"{card} does not fit {place}{spell(meld.cards)}, which takes {', '.join(wanted) or 'no card'}",
    )


def swap_place(meld: Meld, card: Card, rules: RuleSet) -> int | None:
    """The place of the wild that `card` may replace, where the house allows that."""
    if rules.swap_wilds == "any" or (rules.swap_wilds == "straights" and meld.kind == "straight"):
        return next((place for place in meld.wild_places if meld.is_natural(card, place)), None)
    return None
