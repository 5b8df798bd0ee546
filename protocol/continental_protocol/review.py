"""What the coach says of a finished game. The server gives it over HTTP."""

from msgspec import Struct

from continental_protocol.commands import Move
from continental_protocol.frames import Explanation
from continental_rules.cards import Card


class Lesson(Struct, omit_defaults=True):
    """A move with which the house bot `expert` disagrees, for a reason that the position shows."""

    step: int
    """The `seq` of the move in the game's record."""
    deal: int
    """The deal's number, from 1."""
    hand: list[Card]
    """The seat's cards before the move."""
    played: Move
    """What the seat did."""
    choice: Move
    """What `expert` would have done, seeing only what the seat saw."""
    disagreement: float
    """The natural log of `expert`'s odds against the move that was played."""
    why: Explanation
    """What the move cost or risked."""
    offered: Card | None = None
    """The card that a draw or a May I was about."""


class Review(Struct):
    """The coach's findings for one seat."""

    seat: int
    """The seat that was judged."""
    moves: int
    """How many of its moves were judged: those that it made itself, and where it had a choice."""
    advice: list[Lesson]
    """The few worst, starting with the very worst."""
