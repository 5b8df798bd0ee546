"""Who sits where."""

from msgspec import Struct

from continental_protocol.claims import LostClaim
from continental_protocol.commands import Level, Move, SeatNumber
from continental_protocol.frames import PromptKind
from continental_rules.window import Bar
from continental_table.units import PromptId, Timestamp

# By seat. Stored games name their bots by this list, so it must never change.
BOT_NAMES = ("Astrid", "Bruno", "Carmen", "Diego", "Ebba", "Felix", "Greta", "Hugo")


class Seat(Struct, gc=False):
    """Who holds a seat, and what they have been asked.

    A house bot has a `level` and no `player`. `asked_at` is when the open prompt was given, and `barred` and `lost`
    are what it tells.

    Of the seat's `draw` and `play` prompts, its player has `answered` some, and a house bot or a timeout has `covered`
    others. Those that an outage made it miss are `excused` instead. `left` is whether the player is away by choice.
    """

    name: str
    player: str | None = None
    level: Level | None = None
    entropy: str | None = None
    away: bool = False
    prompt_id: PromptId = 0
    prompt_kind: PromptKind = "wait"
    asked_at: Timestamp = 0
    barred: Bar | None = None
    lost: LostClaim | None = None
    last_move: Move | None = None
    turns_timed_out: int = 0
    answered: int = 0
    covered: int = 0
    left: bool = False
    excused: int = 0
    lost_to_outage: bool = False  # the game went on without the player, whom an outage had cut off
    hints: bool = False
    useful_only: bool = False
    ready: bool = False

    @property
    def automatic(self) -> bool:
        """Whether a house bot plays the seat."""
        return self.away or self.player is None


def seat_of(seats: list[Seat | None], player: str) -> SeatNumber | None:
    return next((number for number, seat in enumerate(seats) if seat and seat.player == player), None)


class KeptSeat(Struct, frozen=True, gc=False):
    """A seat that only this player may take."""

    seat: SeatNumber
    player: str
    name: str
