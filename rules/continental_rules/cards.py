"""Cards and packs (rules 1). A card is its two-letter name, such as "TH"."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, TypeAlias

from msgspec import Meta

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKER = "JK"
PLAIN_CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
ALL_CARDS = (*PLAIN_CARDS, JOKER)

# These are strings to a decoder, so that a card can be spelt loosely. The schema lists the proper spellings.
Card: TypeAlias = Annotated[str, Meta(title="Card", extra_json_schema={"enum": list(ALL_CARDS)})]
"""A rank and a suit, such as `TH` for the ten of hearts, or `JK` for a joker. The server also reads `10h`."""
Rank: TypeAlias = Annotated[str, Meta(title="Rank", extra_json_schema={"enum": list(RANKS)})]
"""A card's rank. `T` is the ten."""
Suit: TypeAlias = Annotated[str, Meta(title="Suit", extra_json_schema={"enum": list(SUITS)})]
"""Clubs, diamonds, hearts or spades."""

_SPELLINGS = {card: card for card in ALL_CARDS} | {"10" + suit: "T" + suit for suit in SUITS}


def parse_card(text: str) -> Card:
    """The card that a person means by `text`: "10h" is "TH"."""
    card = _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().upper())
    if card is None:
        raise ValueError(f"{text[:20]!r} is not a card: write a rank of {RANKS} and a suit of {SUITS}, or {JOKER}")
    return card


def has_rank(card: Card, rank: str) -> bool:
    """A joker has no rank, though its name begins like a jack's."""
    return card[0] == rank and card != JOKER


def new_deck(packs: int, jokers_per_pack: int) -> list[Card]:
    """An unshuffled deck: pack after pack, each from AC to KS and then its jokers."""
    return [*PLAIN_CARDS, *[JOKER] * jokers_per_pack] * packs


def spell(cards: Iterable[Card]) -> str:
    return " ".join(cards)


def surplus(cards: Iterable[Card], within: Iterable[Card]) -> list[Card]:
    """The cards, with repeats, that `within` does not hold."""
    return list((Counter(cards) - Counter(within)).elements())
