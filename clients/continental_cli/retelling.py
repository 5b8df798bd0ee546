"""Prints a finished game from its record."""

from collections.abc import Mapping

import typer
from rich.console import Console

from continental_bots.coach import review
from continental_bots.positions.recorded import MoveInput, Replay, decisions
from continental_cli.describing import describe_lesson, note_lines, sorted_names
from continental_cli.narration import Narrator, card_name, plain, score_sheet
from continental_protocol.events import DealStarted, Declined, Passed
from continental_protocol.result import GameOutcome
from continental_table.hiding import hide
from continental_table.record import Record
from continental_table.table import Table


def print_game(
    record: Record,
    notes: Mapping[int, str],
    seat: int | None,
    deal: int | None,
    hands: bool,
    result: GameOutcome | None = None,
) -> None:
    """With a `seat`, only the cards that it saw, and only its own notes."""
    narrator, replay, width = Narrator(rules=record.rules), Replay(record), len(str(len(record.steps)))
    for step in record.steps:
        replay.make(step)
        game, forfeits = replay.table.game, narrator.note_result(result if step is record.steps[-1] else None)
        lines = narrator.lines(step.events if seat is None else hide(step.events, seat), step.at) + forfeits
        if deal not in (None, game and game.deal.number):
            continue
        names = [place.name if place else "" for place in replay.table.seats]
        mover = step.input.seat if isinstance(step.input, MoveInput) else None
        note = notes.get(step.seq) if seat in (None, mover) else None
        is_first = DealStarted in map(type, step.events)

        # These two need no telling as a rule, but the step's number must not seem to belong to another seat's move.
        match step.events[0]:
            case Declined(who) if game and game.deal.window:
                lines.insert(0, f"{plain(names[who])} declines {card_name(game.deal.window.card)}.")
            case Passed(who) if lines or note or hands:
                lines.insert(0, f"{plain(names[who])} passes.")
        lines += [f"  {line}" for line in note_lines(note)]
        if hands and lines and not is_first:
            lines += _hands(replay.table, names, seat)
        numbered = [f"{'' if index else step.seq:>{width}}  {line}" for index, line in enumerate(lines)]
        if numbered:
            typer.echo("\n" * is_first + "\n".join(numbered))
    names = [player.name for player in record.players]
    Console().print("", score_sheet(names, record.rules, record.scores, narrator.earned(record.winners)))


def print_reviews(record: Record, seat: int | None, deal: int | None) -> None:
    """Of one seat, or else of each that was not a house bot's own."""
    everyone = range(len(record.players))
    seats = [seat] if seat is not None else [one for one in everyone if not record.players[one].bot] or everyone
    for number in seats:
        found = review(record, number, deal=deal)
        who = f"{plain(record.players[number].name)} in seat {number}"
        verdict = "disagrees most with these" if found.advice else "disagrees with none"
        lines = [f"{who} made {found.moves} choice{'s' * (found.moves != 1)}, and expert {verdict}."]
        steps = {lesson.step for lesson in found.advice}
        views = {made.step: made.view for made in decisions(record, number) if made.step in steps}
        for lesson in found.advice:
            lines += ["", *describe_lesson(lesson, views[lesson.step], is_worst=lesson is found.advice[0])]
        typer.echo("\n" * (number != seats[0]) + "\n".join(lines))


def _hands(table: Table, names: list[str], seat: int | None) -> list[str]:
    if not table.game or not table.game.in_play:
        return []
    hands = enumerate(table.game.deal.hands)
    return [f"  {plain(names[number])}: {sorted_names(hand)}" for number, hand in hands if seat in (None, number)]
