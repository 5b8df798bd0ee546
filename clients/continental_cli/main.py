"""The entry point."""

import re
import sys

import typer

from continental_cli import arena, bot, demo, play, replay, serve, verify, watch
from continental_cli.failure import Failure

app = typer.Typer(
    help="Continental, a contract rummy: play it, serve it, and write bots for it.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play.play)
app.command()(watch.watch)
app.command()(demo.demo)
app.command()(serve.serve)
app.command()(bot.bot)
app.command()(arena.arena)
app.command()(replay.replay)
app.command()(verify.verify)


@app.callback(invoke_without_command=True)
def _overview(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main() -> None:
    try:
        sys.exit(app(standalone_mode=False))
    except Failure as failure:
        sys.exit(f"continental: {failure}")
    except typer.TyperException as error:
        # A Redis URL that lacks its option's name is quoted back, and must not bring its password.
        message = re.sub(r"://\S*@", "://...@", error.format_message())
        typer.echo(f"continental: {message}", err=True)
        sys.exit(error.exit_code)
