"""`continental replay`: narrate a record."""

from typing import Annotated

import typer

from continental_cli.failure import Failure
from continental_cli.verify import RecordFile, load_record


def replay(
    file: RecordFile,
    seat: Annotated[
        int | None, typer.Option(help="Show only the cards that this seat saw; seats count from 0.")
    ] = None,
    deal: Annotated[int | None, typer.Option(help="Narrate this deal alone; deals count from 1.")] = None,
) -> None:
    """Narrate a finished game from its record, with all hands open, and show the score sheet."""
    from rich.console import Console

    from continental_cli.narration import Narrator, score_sheet
    from continental_protocol.events import DealStarted
    from continental_table.hiding import hide

    record = load_record(file)
    if seat is not None and not 0 <= seat < len(record.players):
        raise Failure(f"--seat must be from 0 to {len(record.players) - 1} for this game")
    if deal is not None and not 1 <= deal <= len(record.decks):
        raise Failure(f"--deal must be from 1 to {len(record.decks)} for this game")

    narrator, current = Narrator(), 0
    for step in record.steps:
        for event in step.events if seat is None else hide(step.events, seat):
            lines = narrator.lines([event], step.at)
            if isinstance(event, DealStarted):
                current, lines = event.deal, ["", *lines]
            if lines and deal in (None, current):
                typer.echo("\n".join(lines))
    names = [player.name for player in record.players]
    Console().print("", score_sheet(names, record.rules, record.scores, narrator.earned(record.winners)))
