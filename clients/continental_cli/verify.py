"""`continental verify`: check a record against the rules and the shuffle."""

import os
from typing import Annotated

import typer

from continental_cli.failure import Failure
from continental_cli.records import RECORDS_HELP, RecordSource, find_records, one_record


def verify(
    records: Annotated[list[str], typer.Argument(metavar="RECORD", help=RECORDS_HELP)],
    commitment: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash that the table showed before you sat down.")
    ] = None,
    contribution: Annotated[str | None, typer.Option(metavar="TEXT", help="What you added to the shuffle.")] = None,
) -> None:
    """Play records through the rules, and fail if anything in one was altered."""
    if len(records) == 1 and not os.path.isdir(records[0]):
        _verify_one(one_record(records[0]), commitment, contribution)
    elif commitment is not None or contribution is not None:
        raise Failure("--commitment and --contribution belong to one game: name only its record")
    else:
        _verify_all(records)


def _verify_all(records: list[str]) -> None:
    """Goes on after a bad one, so that one run names them all."""
    total = failed = 0
    for source in find_records(records):
        total += 1
        try:
            typer.echo(f"{source.name}: verified, with the totals {source.verified().totals}")
        except Failure as failure:
            failed += 1
            typer.echo(f"continental: {failure}", err=True)
    if failed:
        raise Failure(f"{failed:,} of {total:,} records did not verify")
    typer.echo(f"Verified: {total:,} record{'s' * (total > 1)}.")


def _verify_one(source: RecordSource, commitment: str | None, contribution: str | None) -> None:
    record, file = source.verified(), source.name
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
