"""Hints, for a player who is alone with house bots, or whom the host allows them."""

from typing import Literal, TypeAlias

from msgspec import Struct

from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.messages.play import Move
from continental_protocol.values import SeatNumber, TableId
from continental_rules.cards import Card

CoachReason: TypeAlias = Literal[
    "nearer", "more_ways", "wild", "fits", "too_few_cards", "no_nearer", "dead_weight", "fits_nowhere", "penalty",
    "needed", "feeds", "collected", "costly", "spare", "goes_out", "holds_back", "unloads", "frees_wild", "sheds_more",
    "goes_with", "has_contract", "from_stock", "close",
]  # fmt: skip
"""A fact about the position that speaks for the coach's move. Show no reason for a word that you do not know.

- `nearer`: with `card` the contract is a card nearer, and `count` cards short.
- `more_ways`: with `card` in hand, `count` more different cards would bring the contract nearer.
- `wild`: `card` is wild.
- `fits`: `card` can be laid off on a meld of `seat`.
- `too_few_cards`: the hand is `count` cards too small for the contract, and only a claim makes it larger.
- `no_nearer`: `card` brings the contract no nearer, and a card from the stock might.
- `dead_weight`: `card` brings the contract no nearer, and a claim adds `count` cards to the hand.
- `fits_nowhere`: the seat is down or holds the contract, and `card`, which costs `points`, fits no meld.
- `penalty`: a claim for `card` comes with `count` penalty cards.
- `needed`: without `card` the contract is a card further away.
- `feeds`: `card` fits a meld of `seat`, and a rival is down and could lay it off.
- `collected`: `seat` still needs a trio, and was seen to take the rank of `card`.
- `costly`: `card` costs `points` if it is left in hand.
- `spare`: the contract is as near without `card`, which costs `points`.
- `goes_out`: `card` is the last in the hand.
- `holds_back`: the hand holds the contract, but rivals could lay off on its melds.
- `unloads`: the move takes `points` out of the hand.
- `frees_wild`: `card` can be swapped for a wild.
- `sheds_more`: the move lets the seat get rid of `count` more cards in this turn.
- `goes_with`: `count` cards in the hand have the rank of `card` for a trio, or lie within two of it for a straight.
- `has_contract`: the hand holds the contract without `card`.
- `from_stock`: the move draws from the stock, and `count` different cards would bring the contract nearer.
- `close`: no single fact speaks for the move.
"""


class Explanation(Struct, frozen=True, omit_defaults=True):
    """Why the coach prefers a move, for a client to put into words. `reason` says which other fields there are."""

    reason: CoachReason
    """The fact."""
    card: Card | None = None
    """The card that it is about."""
    count: int | None = None
    """A number of cards."""
    points: int | None = None
    """A number of points."""
    seat: int | None = None
    """The seat that it is about."""


class Advice(Frame):
    """What the house bot `expert` would do in your seat, seeing only what you see."""

    table: str
    """The table's id."""
    move: Move
    """A complete command for the prompt that was open when you asked. It has not been made."""
    why: Explanation | None = None
    """What speaks for it. A server before 0.3.0 gives none."""


class Hint(Command):
    """Asks how to answer your open prompt. Every other seat must be a house bot's own, or the host must allow it.

    A contest has no hints. The clocks run meanwhile, and a hint is in no record.
    """

    replies = (Advice,)

    table: TableId
    """The table's id."""


class AllowHints(Command):
    """Lets a seat's player ask for hints, which everybody sees. Only the host may. It stays with that player."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    seat: SeatNumber
    """A player's seat."""
    on: bool | None = None
    """False to allow them no longer."""


CoachCommand: TypeAlias = Hint | AllowHints
CoachFrame: TypeAlias = Advice
