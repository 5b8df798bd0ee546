"""What a seat is told when it does not get a discard."""

from typing import Literal, TypeAlias

from msgspec import Struct

from continental_rules.cards import Card

LossReason: TypeAlias = Literal["taken_in_turn", "earlier_claim", "seat_order", "time_up"]
"""Why a claim lost, or would have.

- `taken_in_turn`: the player in turn took the card, and has first right to it.
- `earlier_claim`: another claim reached the server first.
- `seat_order`: the house decides by seat order, and a nearer seat claimed.
- `time_up`: the window closed before the seat had answered.
"""


class LostClaim(Struct, frozen=True, omit_defaults=True, gc=False):
    """What became of a discard that the seat claimed in vain, or had not yet answered for."""

    prompt: int
    """The id of the `may_i` prompt that offered the card."""
    card: Card
    """The card that was on offer."""
    reason: LossReason
    """Why the seat did not get it."""
    to: int | None = None
    """The seat that got the card. Absent if nobody has."""
