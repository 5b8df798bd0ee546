"""`continental replay`: narrate a record, or have the coach go over it."""

from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli.failure import Failure
from continental_cli.records import RECORD_HELP, one_record

if TYPE_CHECKING:
    from continental_table.record import Record


def replay(
    game: Annotated[str, typer.Argument(metavar="RECORD", help=RECORD_HELP)],
    seat: Annotated[
        int | None, typer.Option(help="Show only the cards that this seat saw; seats count from 0.")
    ] = None,
    deal: Annotated[int | None, typer.Option(help="Narrate this deal alone; deals count from 1.")] = None,
    hands: Annotated[bool, typer.Option("--hands", help="Tell every step, and show the hands after it.")] = False,
    coach: Annotated[
        bool, typer.Option("--coach", help="Show only the few moves with which the house bot expert most disagrees.")
    ] = False,
) -> None:
    """Narrate a finished game from its record, step by step and with all hands open, and show the score sheet."""
    from continental_cli.retelling import print_game, print_reviews

    record = (source := one_record(game)).verified()
    check_choice(record, seat, deal)
    if not coach:
        print_game(record, source.notes(record), seat, deal, hands, source.result())
    elif hands:
        raise Failure("--coach shows the hand at each of its moves, so leave out --hands")
    else:
        print_reviews(record, seat, deal)


def check_choice(record: "Record", seat: int | None, deal: int | None) -> None:
    if seat is not None and not 0 <= seat < len(record.players):
        raise Failure(f"--seat must be from 0 to {len(record.players) - 1} for this game")
    if deal is not None and not 1 <= deal <= len(record.decks):
        raise Failure(f"--deal must be from 1 to {len(record.decks)} for this game")
