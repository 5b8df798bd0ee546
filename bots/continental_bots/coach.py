"""`expert` as a teacher: hints, and the mistakes of a finished game, with reasons. See docs/play/coach.md."""

from collections.abc import Hashable

from continental_bots.positions.recorded import decisions
from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.frames import Explanation, Prompt
from continental_protocol.review import Lesson, Review
from continental_table.record import Record

# `expert` and `reasons` are imported late, so that a server's own process never waits for NumPy.

LESSONS = 5
# In the natural log of expert's odds against a move. Below the first it is a matter of taste.
LEAST_DISAGREEMENT, CLEAR_MISTAKE = 2.0, 5.0


def hint(view: BotView, prompt: Prompt) -> tuple[Move, Explanation]:
    """`expert`'s move, and what speaks for it."""
    from continental_bots.expert import best_move
    from continental_bots.reasons import why_chosen

    choice = best_move(view, prompt)
    return choice, why_chosen(view, prompt, choice)


def review(record: Record, seat: int, count: int = LESSONS, deal: int | None = None) -> Review:
    """The seat's worst moves, each judged on the view and prompt that the seat had. Raises `ValueError` for no seat.

    Moves that were made for a player, in a timeout or an absence, are left out, and with a `deal` all other deals.
    """
    from continental_bots.expert import disagreement

    is_house_bot = 0 <= seat < len(record.players) and record.players[seat].bot
    judged = [
        (round(disagreement(made.view, made.prompt, made.move), 2), made)
        for made in decisions(record, seat)
        if (made.is_own or is_house_bot) and len(made.prompt.moves) > 1 and deal in (None, made.view.deal)
    ]
    lessons: dict[Hashable, Lesson] = {}
    for gap, (step, view, prompt, played, _) in sorted(judged, key=lambda pair: -pair[0]):
        if gap < LEAST_DISAGREEMENT or len(lessons) == count:
            break
        if objection := object_to(view, prompt, played):
            choice, why = objection
            offered = None if prompt.kind == "play" else view.offered
            # A mistake that is made turn after turn in a deal is one lesson.
            kind = view.deal, type(played), why.reason
            lessons.setdefault(kind, Lesson(step, view.deal, view.hand, played, choice, gap, why, offered))
    return Review(seat, len(judged), list(lessons.values()))


def object_to(view: BotView, prompt: Prompt, move: Move) -> tuple[Move, Explanation] | None:
    """`expert`'s own choice and the reason, if it disagrees with the move and can say what that cost or risked."""
    from continental_bots.expert import best_move, disagreement
    from continental_bots.reasons import why_better

    if round(disagreement(view, prompt, move), 2) < LEAST_DISAGREEMENT:
        return None
    choice = best_move(view, prompt)
    why = why_better(view, choice, move)
    return (choice, why) if why else None
