"""`continental verify`: check a record against the rules and the shuffle."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli.failure import Failure

if TYPE_CHECKING:
    from continental_table.record import Record

RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A game's record, from the server or the arena.")]


def verify(
    file: RecordFile,
    commitment: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash that the table showed before you sat down.")
    ] = None,
    contribution: Annotated[str | None, typer.Option(metavar="TEXT", help="What you added to the shuffle.")] = None,
) -> None:
    """Play a record through the rules, and fail if anything in it was altered."""
    record = load_record(file)
    shuffle = record.shuffle
    if commitment is not None and commitment.strip().lower() != shuffle.commitment:
        raise Failure(f"{file}: not dealt from your commitment: its own is {shuffle.commitment or 'absent'}")
    if contribution is not None and contribution not in filter(None, shuffle.contributions):
        raise Failure(f"{file}: your contribution is not among those that went into its shuffle")

    typer.echo(f"Verified: all {len(record.steps)} steps follow the rules, and the totals are {record.totals}.")
    if record.ended_early:
        deals = f"{len(record.scores)} of {len(record.rules.contracts)} deals"
        typer.echo(f"Ended early: the server's operator ended this game after {deals}.")
    if record.practice:
        typer.echo("Shuffle: a practice table, whose creator may have chosen the cards.")
    else:
        given = sum(map(bool, shuffle.contributions))
        typer.echo(f"Shuffle: every card follows from the secret and from {given} of {len(record.players)} players.")
        typer.echo(f"Commitment: {shuffle.commitment} ({'as you saw' if commitment else 'compare it with yours'})")
    typer.echo(f"Digest: {record.digest}")


def load_record(file: Path) -> "Record":
    """A verified record."""
    from continental_table import verify as verifier
    from continental_table.record_reading import MAX_RECORD_BYTES

    try:
        with file.open("rb") as opened:
            return verifier.verify(opened.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}") from None
    except verifier.BadRecord as error:
        raise Failure(f"{file}: {error}") from None
