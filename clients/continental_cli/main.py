"""The entry point."""

import re
import sys
from typing import Annotated

import typer

from continental_cli import (
    admin,
    arena,
    ask,
    backup,
    bot,
    compete,
    demo,
    export,
    play,
    player,
    replay,
    report,
    serve,
    tournament,
    verify,
    watch,
)
from continental_cli.failure import Failure
from continental_cli.system import prepare_output
from continental_server.runtime.version import VERSION

app = typer.Typer(
    help="Continental, a contract rummy: play it, serve it, and write bots for it.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # its tables cut long names short at 80 columns
)
app.command(short_help="Play in the terminal.")(play.play)
app.command()(watch.watch)
app.add_typer(player.app, name="player", short_help="Rename your player, and link your devices.")
app.command()(demo.demo)
app.command()(serve.serve)
app.add_typer(admin.app, name="admin", short_help="Look after the tables and players of a server.")
app.command(short_help="Save a server's games in one file.")(backup.backup)
app.command(short_help="Put a backup into a new data directory.")(backup.restore)
app.command(short_help="Run a bot, for one game or in the league.")(bot.bot)
app.add_typer(tournament.app, name="tournament", short_help="Hold a tournament.")
app.command(short_help="Find out which bot is stronger.")(arena.arena)
app.command(short_help="Hold a competition for bots that were handed in.")(compete.compete)
app.command(short_help="Narrate a finished game from its record.")(replay.replay)
app.command(short_help="Show what a bot would do in a recorded game.")(ask.ask)
app.command(short_help="Check a record's moves, scores and shuffle.")(verify.verify)
app.command(short_help="Show where a bot loses, over many games.")(report.report)
app.command(short_help="Fetch many games' records from a server.")(export.export)


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    if version:
        typer.echo(f"continental {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main() -> None:
    prepare_output()
    try:
        sys.exit(app(standalone_mode=False))
    except Failure as failure:
        sys.exit(f"continental: {failure}")
    except typer.TyperException as error:
        # A Redis URL that lacks its option's name is quoted back, and must not bring its password.
        message = re.sub(r"://\S*@", "://...@", error.format_message())
        typer.echo(f"continental: {message}", err=True)
        sys.exit(error.exit_code)
