"""How a game counts: each seat's place, and who forfeited."""

from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

ForfeitReason: TypeAlias = Literal["absent", "left", "timed_out"]
"""Why a seat forfeits. Its player was `absent` from a tournament's table, `left` the game and did not come back, or
`timed_out` or was away for more than a quarter of the seat's draws and plays."""


class Forfeit(Struct, frozen=True, omit_defaults=True, gc=False):
    """A seat that comes last in a ladder or tournament game, whatever its total."""

    seat: int
    """The seat."""
    reason: ForfeitReason | None = None
    """Why. Absent in results that release 0.2.0 stored."""


class GameOutcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """How a game counts. Show this rather than working places out from the totals."""

    places: list[int] | None = None
    """By seat, from 1, once the game is over. Seats that tie share the better place, and a forfeit has the last."""
    forfeits: list[Forfeit] = []
    """The seats that forfeit. Until the game is over, a player can undo that by coming back and playing on."""
    unrated: list[int] = []
    """The seats of a ladder game that a house bot played through an outage. They win and lose no rating."""

    @property
    def winners(self) -> list[int]:
        """Unlike a view's `winners`, these include no seat that has forfeited."""
        return [seat for seat, place in enumerate(self.places or ()) if place == 1]

    def forfeit_of(self, seat: int | None) -> Forfeit | None:
        return next((forfeit for forfeit in self.forfeits if forfeit.seat == seat), None)


def places_of(totals: Sequence[int], winners: Collection[int], forfeits: Collection[int]) -> list[int]:
    """By seat, from 1. The rules break a tie for first place, which gives the `winners`. Other ties stand."""
    kept = {seat: (total, seat not in winners) for seat, total in enumerate(totals) if seat not in forfeits}
    return [
        1 + sum(other < kept[seat] for other in kept.values()) if seat in kept else len(totals)
        for seat in range(len(totals))
    ]
