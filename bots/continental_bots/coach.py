"""The moves of a finished game with which `expert` most disagrees: see docs/play/coach.md."""

from collections.abc import Hashable

from continental_bots.positions.recorded import decisions
from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.frames import Prompt
from continental_protocol.review import Lesson, Review
from continental_table.record import Record

LESSONS = 5
# In the natural log of expert's odds against a move. Below the first it is a matter of taste.
LEAST_DISAGREEMENT, CLEAR_MISTAKE = 2.0, 5.0


def review(record: Record, seat: int, count: int = LESSONS, deal: int | None = None) -> Review:
    """The seat's worst moves, each judged on the view and prompt that the seat had. Raises `ValueError` for no seat.

    Moves that were made for a player, in a timeout or an absence, are left out, and with a `deal` all other deals.
    """
    is_house_bot = 0 <= seat < len(record.players) and record.players[seat].bot
    worst: dict[Hashable, Lesson] = {}
    judged = 0
    for step, view, prompt, played, is_own in decisions(record, seat):
        if not (is_own or is_house_bot) or len(prompt.moves) == 1 or deal not in (None, view.deal):
            continue
        judged += 1
        if objection := object_to(view, prompt, played):
            choice, gap = objection
            # A mistake that is made turn after turn in a deal is one lesson.
            kind = view.deal, type(played), type(choice)
            if kind not in worst or gap > worst[kind].disagreement:
                offered = None if prompt.kind == "play" else view.offered
                worst[kind] = Lesson(step, view.deal, view.hand, played, choice, gap, offered)
    return Review(seat, judged, sorted(worst.values(), key=lambda lesson: -lesson.disagreement)[:count])


def object_to(view: BotView, prompt: Prompt, move: Move) -> tuple[Move, float] | None:
    """If `expert` disagrees with the move enough to say so: its own choice, and by how much."""
    # Imported late, so that a server's own process never waits for NumPy.
    from continental_bots.expert import best_move, disagreement

    gap = disagreement(view, prompt, move)
    return (best_move(view, prompt), round(gap, 2)) if gap >= LEAST_DISAGREEMENT else None
