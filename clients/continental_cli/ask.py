"""`continental ask`: what a bot would do in a game that has been played."""

import os
from itertools import takewhile
from typing import Annotated

import typer

from continental_cli.bot import SPEC_FORMS
from continental_cli.failure import Failure
from continental_cli.records import RECORDS_HELP, find_records, is_link
from continental_cli.replay import check_choice
from continental_cli.system import exit_on_signals

WORDS_HELP = (
    f"{RECORDS_HELP} Then one bot, to compare with what was played, or two, to compare with each other. "
    f"Each is {SPEC_FORMS}"
)
SEAT_HELP = "Ask for this seat; seats count from 0. By default the one that moved at --step, or else each in turn."


def ask(
    words: Annotated[list[str], typer.Argument(metavar="RECORD... SPEC", help=WORDS_HELP)],
    step: Annotated[int | None, typer.Option(metavar="N", help="One step, as `continental replay` numbers it.")] = None,
    seat: Annotated[int | None, typer.Option(metavar="N", help=SEAT_HELP)] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Ask in the seats of this name.")] = None,
    deal: Annotated[int | None, typer.Option(metavar="N", help="Compare in this deal alone.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="A bot's time for a decision; 0 for no limit.")
    ] = 10,
) -> None:
    """Show what a bot would do at one step of a record, or list every step at which two bots differ."""
    from continental_bots.specs import BUILT_IN, BadSpec
    from continental_cli.comparing import MoveComparison

    def is_record(word: str) -> bool:
        is_file = os.path.exists(word) or (word.endswith(".json") and ":" not in word)
        return is_link(word) or (is_file and word not in BUILT_IN and not word.endswith(".py"))

    records = [words[0], *takewhile(is_record, words[1:-1])]
    specs, is_many = words[len(records) :], len(records) > 1 or os.path.isdir(records[0])
    mistakes = {
        "name a game and then a bot, as in: continental ask game.json strong": not specs,
        "give one or two SPECs, or use --step to ask more": step is None and len(specs) > 2,
        "--step names one step, so leave out --deal and --name": step is not None and (deal, name) != (None, None),
        "--step names a step of one game, so name only that game": step is not None and is_many,
        "choose the seat with one of --seat and --name": None not in (seat, name),
        "--timeout must be a number of seconds": not timeout >= 0,
    }
    Failure.on_first(mistakes)
    exit_on_signals()
    games = differing = compared = 0
    try:
        for source in find_records(records):
            record = source.verified()
            if not is_many:
                check_choice(record, seat, deal)
            seats = [
                number
                for number, player in enumerate(record.players)
                if seat in (None, number) and (name or "").casefold() in player.name.casefold()
            ]
            comparison = MoveComparison(record, source.notes(record), specs, timeout or None)
            if step is not None:
                comparison.print_step(step, seat)
            elif seats:
                typer.echo(f"{source.name}\n\n" * is_many, nl=False)
                counts = comparison.print_differences(seats, deal)
                typer.echo("\n" * is_many, nl=False)
                games, differing, compared = games + 1, differing + counts[0], compared + counts[1]
    except BadSpec as error:
        raise Failure(str(error)) from None
    if step is None and not games:
        raise Failure("none of those games has such a seat")
    if is_many:
        typer.echo(f"In {games:,} game{'s' * (games > 1)}, they differ at {differing:,} of {compared:,} steps.")
