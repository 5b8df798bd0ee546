"""`continental ask`: what a bot would do in a game that has been played."""

from typing import Annotated

import typer

from continental_cli.bot import SPEC_FORMS
from continental_cli.failure import Failure
from continental_cli.replay import check_choice, load_notes
from continental_cli.system import exit_on_signals
from continental_cli.verify import RecordFile, load_record

SPECS_HELP = f"One bot, to compare with what was played, or two, to compare with each other. Each is {SPEC_FORMS}"
SEAT_HELP = "Ask for this seat; seats count from 0. By default the one that moved at --step, or else each in turn."


def ask(
    file: RecordFile,
    specs: Annotated[list[str], typer.Argument(metavar="SPEC", help=SPECS_HELP)],
    step: Annotated[int | None, typer.Option(metavar="N", help="One step, as `continental replay` numbers it.")] = None,
    seat: Annotated[int | None, typer.Option(metavar="N", help=SEAT_HELP)] = None,
    deal: Annotated[int | None, typer.Option(metavar="N", help="Compare in this deal alone.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="A bot's time for a decision; 0 for no limit.")
    ] = 10,
) -> None:
    """Show what a bot would do at one step of a record, or list every step at which two bots differ."""
    from continental_bots.specs import BadSpec
    from continental_cli.comparing import Comparison

    mistakes = {
        "give one or two SPECs, or use --step to ask more": step is None and len(specs) > 2,
        "--step names one step, so leave out --deal": step is not None and deal is not None,
        "--timeout must be a number of seconds": not timeout >= 0,
    }
    Failure.on_first(mistakes)
    record = load_record(file)
    check_choice(record, seat, deal)
    exit_on_signals()
    try:
        comparison = Comparison(record, load_notes(file, record), specs, timeout or None)
        if step is None:
            comparison.print_differences(range(len(record.players)) if seat is None else [seat], deal)
        else:
            comparison.print_step(step, seat)
    except BadSpec as error:
        raise Failure(str(error)) from None
