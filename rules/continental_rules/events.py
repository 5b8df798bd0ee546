"""What happens in a game, with nothing hidden. `continental_table.hiding` makes each viewer's copy."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from continental_rules.cards import Card
from continental_rules.melds import End, Meld
from continental_rules.ruleset import Contract

EndReason: TypeAlias = Literal["went_out", "stock_out", "stalled"]
"""Why a deal ended.

- `went_out`: a player got rid of their last card.
- `stock_out`: the stock ran out for the last time.
- `stalled`: nobody drew from the stock for 40 turns.
"""
DrawSource: TypeAlias = Literal["stock", "discard", "penalty"]
"""Where a card came from: the `stock`, the `discard` pile, or the stock as the `penalty` for a claim."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, omit_defaults=True, tag=snake_case, gc=False):
    """Something that happened at a table, as clients are told. Its `type` is its class's name in snake case."""


class CutCard(Struct, frozen=True):
    """The card that a seat drew in the cut for the first deal."""

    seat: int
    """The seat that drew."""
    card: Card
    """The card that it drew."""


class DealerChosen(Event, frozen=True):
    """The game starts. The players have cut for the first deal, and the highest card deals."""

    dealer: int
    """The first dealer's seat."""
    draws: list[CutCard]
    """The cut, in the order drawn. Empty if the table's creator named the dealer."""


class DealStarted(Event, frozen=True):
    """The cards are dealt. The melds, the discard pile and the memory of the last deal are gone."""

    deal: int
    """The deal's number, from 1."""
    dealer: int
    """The dealer's seat."""
    contract: Contract
    """What each player must lay down."""
    upcard: Card
    """The card that starts the discard pile."""
    stock: int
    """How many cards the stock has."""
    hand: list[Card] | None = None
    """Your own cards. Absent for a watcher."""
    hands: list[list[Card]] | None = None
    """Everyone's cards, by seat. Only a finished game's record has this."""


class TurnStarted(Event, frozen=True):
    """A turn begins."""

    seat: int
    """The seat in turn."""


class WindowOpened(Event, frozen=True):
    """The top discard is on offer, first to the player in turn and then to those who claim it."""

    card: Card
    """The card on offer."""
    eligible: list[int]
    """The seats that may claim it, which may be none."""
    closes_at: int
    """The time from which claims no longer count."""


class MayIClaimed(Event, frozen=True):
    """A player asks "May I?" for the card on offer."""

    seat: int
    """The seat that claims."""
    place: int
    """The claim's place in the order of arrival, from 1."""


class Passed(Event, frozen=True):
    """A player out of turn does not want the card on offer."""

    seat: int
    """The seat that passes."""


class Declined(Event, frozen=True):
    """The player in turn chose the stock, and gets a card once the claims are settled."""

    seat: int
    """The seat in turn."""


class WindowClosed(Event, frozen=True):
    """No more claims count."""


class MayIGranted(Event, frozen=True):
    """A claim won. The card moves from the discard pile to the end of that hand, with no `drew`."""

    seat: int
    """The seat that gets the card."""
    card: Card
    """The card."""


class StockTurned(Event, frozen=True):
    """The stock was empty, and the whole discard pile became a new one. The pile is now empty."""

    stock: int
    """How many cards the new stock has."""


class Drew(Event, frozen=True):
    """A card goes to the end of a hand. The offer of the discard, if any, is over."""

    seat: int
    """The seat that gets the card."""
    source: DrawSource
    """Where it came from."""
    card: Card | None = None
    """The card. Other viewers learn it only if it came from the discard pile."""


class LaidDown(Event, frozen=True):
    """A player laid down the contract."""

    seat: int
    """The seat that is now down."""
    melds: list[Meld]
    """The new melds, whose cards have left the hand."""


class LaidOff(Event, frozen=True):
    """A player added a card to a meld."""

    seat: int
    """The seat whose hand the card left."""
    meld: int
    """The meld's `id`."""
    card: Card
    """The card."""
    end: End | None = None
    """The end of a straight. At the low end, the card goes first and the meld's `rank` falls by one."""


class Swapped(Event, frozen=True):
    """A player exchanged a card for a wild in a meld."""

    seat: int
    """The seat that swapped."""
    meld: int
    """The meld's `id`."""
    card: Card
    """The card that left the hand."""
    wild: Card
    """The wild, which goes to the end of the hand."""
    place: int
    """Its index in the meld's `cards`, from 0."""


class Discarded(Event, frozen=True):
    """A player put a card on the discard pile, which ends the turn."""

    seat: int
    """The seat that discarded."""
    card: Card
    """The card."""


class DealEnded(Event, frozen=True):
    """A deal is over, and has been scored."""

    deal: int
    """The deal's number."""
    reason: EndReason
    """Why it ended."""
    hands: list[list[Card]]
    """The cards left in each hand, by seat."""
    points: list[int]
    """This deal's points, by seat. They are negative for a seat that earned the `going_out_bonus`."""
    totals: list[int]
    """The totals so far, by seat. They can be negative too."""
    out: int | None = None
    """The seat that went out, if one did."""


class GameEnded(Event, frozen=True):
    """The game is over."""

    totals: list[int]
    """The final totals, by seat."""
    winners: list[int]
    """The seats with the lowest total. The last finished deal breaks a tie, and those still tied share."""
    secret: str | None = None
    """The secret behind the table's `commitment`. A practice table has none."""
    early: bool = False
    """True if the server's operator ended the game. A deal that was being played is then not scored."""
