"""Where the cut and the decks come from: a method that anyone can repeat (docs/clients/shuffle.md)."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from continental_rules.cards import Card

_WORD_RANGE = 1 << 32


def commitment(secret: str) -> str:
    """What the server publishes before anyone sits down. The secret is hashed as its text."""
    return hashlib.sha256(secret.encode()).hexdigest()


def secret_of_seed(seed: int) -> str:
    """A practice table's secret."""
    return hashlib.sha256(f"seed:{seed}".encode()).hexdigest()


def shuffle_key(secret: str, entropy: Sequence[str]) -> bytes:
    """Mixes the secret with each seat's contribution, in seat order. An empty one stands for none."""
    digests = b"".join(hashlib.sha256(text.encode()).digest() for text in entropy)
    return hmac.digest(secret.encode(), digests, "sha256")


def shuffled(cards: Sequence[Card], key: bytes, label: str) -> list[Card]:
    """A Fisher-Yates shuffle. Each label has numbers of its own, which tell nothing of another's."""
    deck, words = list(cards), _words(key, label)
    for last in range(len(deck) - 1, 0, -1):
        # Words from the incomplete last stretch of the range would favour low places.
        limit = _WORD_RANGE - _WORD_RANGE % (last + 1)
        while (word := next(words)) >= limit:
            pass
        other = word % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _words(key: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{label}:{block}".encode(), "sha256"))


class Shuffler(Struct, frozen=True):
    """One game's source of cards, top card first. `stacked` holds the tops of a practice table's decks."""

    key: bytes
    stacked: tuple[tuple[Card, ...], ...] = ()

    def cut(self, cards: Sequence[Card], round_number: int) -> list[Card]:
        return shuffled(cards, self.key, f"cut/{round_number}")

    def deck(self, cards: Sequence[Card], deal: int) -> list[Card]:
        deck = shuffled(cards, self.key, f"deal/{deal}")
        top = self.stacked[deal - 1] if deal <= len(self.stacked) else ()
        for card in top:
            deck.remove(card)
        return [*top, *deck]

    def restock(self, pile: Sequence[Card], deal: int, restock: int) -> list[Card]:
        return shuffled(pile, self.key, f"deal/{deal}/stock/{restock}")
