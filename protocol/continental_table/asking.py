"""The part of the fold that decides, after each step, which seat is asked what. It is for `Table.apply` alone."""

from continental_protocol import events as ev
from continental_protocol.commands import SeatNumber
from continental_protocol.frames import PromptKind
from continental_rules.game import Game
from continental_rules.usefulness import is_useful
from continental_rules.window import Window
from continental_table.state import TableState
from continental_table.units import Timestamp


def pass_automatically(table: TableState, game: Game, window: Window, events: list[ev.Event]) -> None:
    """In the step that opens the window, so that these passes take no entry, step or prompt."""
    for number, seat in enumerate(table.players):
        passes_all = number in table.auto_passing
        if not (passes_all or seat.useful_only) or number not in window.eligible or seat.automatic:
            continue
        if passes_all or not is_useful(window.card, game.deal, number, game.rules):
            game.pass_(window, number, events)


def update_prompts(
    table: TableState, at: Timestamp, mover: SeatNumber | None, old_window: Window | None, events: list[ev.Event]
) -> list[SeatNumber]:
    """Gives a new prompt to each seat that answered its own, has something else to do, or has news of a window."""
    game = table.game
    if not game:
        return []
    seats, window, turn = table.players, game.deal.window, game.deal.turn
    # Ids follow the clock, so one that a failover lost is not given out again.
    table.last_prompt_id = prompt_id = max(table.last_prompt_id + 1, at * 1000)
    if mover is not None and window is old_window and len(events) == 1:  # half of all steps concern only the mover
        seat = seats[mover]
        seat.prompt_id, seat.prompt_kind, seat.asked_at = prompt_id, "wait" if window else "play", at
        seat.barred = seat.lost = None
        return [mover]

    kinds: list[PromptKind] = ["wait"] * len(seats)
    if window:
        for number in window.undecided:
            kinds[number] = "may_i"
        if not window.declined:
            kinds[turn] = "draw"
    elif game.in_play:
        kinds[turn] = "play"
    if kinds[turn] not in ("wait", seats[turn].prompt_kind):
        table.deadline = at + table.setup.timing.turn_ms

    prompted = []
    for number, seat in enumerate(seats):
        if kinds[number] != seat.prompt_kind or number == mover:
            seat.prompt_id, seat.prompt_kind, seat.asked_at = prompt_id, kinds[number], at
            seat.barred = seat.lost = None
            prompted.append(number)
    if window is not old_window:
        if old_window:
            table.lost_claims.settle(old_window, events, at, game.rules, seats, prompted)
        elif window:
            table.lost_claims.open(prompt_id, window, game.deal.bars, seats, prompted)
    return prompted
