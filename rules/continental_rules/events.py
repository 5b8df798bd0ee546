"""What happens in a game, with nothing hidden. `continental_table.hiding` makes each viewer's copy."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from continental_rules.cards import Card
from continental_rules.melds import End, Meld
from continental_rules.ruleset import Contract

EndReason: TypeAlias = Literal["went_out", "stock_out", "stalled"]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, omit_defaults=True, tag=snake_case, gc=False):
    """Something that happened at a table, as clients are told. Its `type` is its class's name in snake case."""


class CutCard(Struct, frozen=True):
    """The card that a seat drew in the cut for the first deal."""

    seat: int
    card: Card


class DealerChosen(Event, frozen=True):
    """The cut, in the order drawn; no draws if the dealer was named."""

    dealer: int
    draws: list[CutCard]


class DealStarted(Event, frozen=True):
    """The cards are dealt. A seat gets its own `hand`. Only a finished game's record has all `hands`."""

    deal: int
    dealer: int
    contract: Contract
    upcard: Card
    stock: int
    hand: list[Card] | None = None
    hands: list[list[Card]] | None = None


class TurnStarted(Event, frozen=True):
    """The seat becomes the active player."""

    seat: int


class WindowOpened(Event, frozen=True):
    """The top discard is on offer until `closes_at`."""

    card: Card
    eligible: list[int]
    closes_at: int


class MayIClaimed(Event, frozen=True):
    """The seat asks for the offered card. `place` is 1 for the first claim to arrive."""

    seat: int
    place: int


class Passed(Event, frozen=True):
    """The seat does not want the offered card."""

    seat: int


class Declined(Event, frozen=True):
    """The active player chose the stock."""

    seat: int


class WindowClosed(Event, frozen=True):
    """No more claims count."""


class MayIGranted(Event, frozen=True):
    """The offered card moves from the pile to the seat's hand."""

    seat: int
    card: Card


class StockTurned(Event, frozen=True):
    """The discard pile became the stock, which now has `stock` cards."""

    stock: int


class Drew(Event, frozen=True):
    """A card goes to the seat's hand. Only the seat learns the `card`, unless it came from the discard pile."""

    seat: int
    source: Literal["stock", "discard", "penalty"]
    card: Card | None = None


class LaidDown(Event, frozen=True):
    """The seat laid down the contract."""

    seat: int
    melds: list[Meld]


class LaidOff(Event, frozen=True):
    """A card joined a meld; `end` is given on straights."""

    seat: int
    meld: int
    card: Card
    end: End | None = None


class Swapped(Event, frozen=True):
    """`card` took the `place` (from 0) of `wild`, which went to the seat's hand."""

    seat: int
    meld: int
    card: Card
    wild: Card
    place: int


class Discarded(Event, frozen=True):
    """The seat ended its turn."""

    seat: int
    card: Card


class DealEnded(Event, frozen=True):
    """The deal is scored. `hands`, `points` and `totals` are by seat, and `out` is the seat that went out.

    Points are below zero for a seat that earned the `going_out_bonus`.
    """

    deal: int
    reason: EndReason
    hands: list[list[Card]]
    points: list[int]
    totals: list[int]
    out: int | None = None


class GameEnded(Event, frozen=True):
    """The last deal is over, and the game is decided. `secret` is the one behind the table's `commitment`."""

    totals: list[int]
    winners: list[int]
    secret: str | None = None
    early: bool = False
