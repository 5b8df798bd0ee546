"""`continental report`: where a bot loses, over many games."""

from typing import Annotated

import typer

from continental_cli.failure import Failure
from continental_cli.records import RECORDS_HELP, find_records

NAME_HELP = "Whose games to go into. By default the one who played most, or of several the one who loses most."


def report(
    records: Annotated[list[str], typer.Argument(metavar="RECORD", help=RECORDS_HELP)],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help=NAME_HELP)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Show where a bot or a player loses, deal by deal and beside their rivals, from many games' records."""
    import json

    from continental_bots.analysis import Analysis
    from continental_cli import reporting
    from continental_table.verify import BadRecord

    analysis, skipped = Analysis(), 0
    for source in find_records(records):
        try:
            analysis.add(source.read())
        except BadRecord as error:
            skipped += 1
            typer.echo(f"continental: left out {source.name}: {error}", err=True)
    if not analysis.games:
        raise Failure("none of those is a game's record")
    profiles = sorted(analysis.profiles.values(), key=lambda profile: (-profile.wins / profile.seats, profile.name))
    chosen = reporting.choose(profiles, name)
    if as_json:
        bots = [reporting.as_json(profile) for profile in ([chosen] if name else profiles)]
        typer.echo(json.dumps({"games": analysis.games, "skipped": skipped, "bots": bots}))
    else:
        typer.echo("\n".join(reporting.lines(analysis.games, profiles, chosen)))
