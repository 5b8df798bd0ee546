"""`continental admin`. Each command imports the server's code only when it runs, as Windows has no server."""

import typer

from continental_cli.admin import club, league, players, storage, tables
from continental_cli.admin.console import shared_options, with_console

app = typer.Typer(
    help="Look after a server's tables and players, whether or not it is running.",
    callback=shared_options,
    invoke_without_command=True,
    rich_markup_mode=None,
)
for _command in (
    storage.status,
    tables.tables,
    tables.show,
    tables.free_seat,
    tables.end,
    tables.delete,
    players.players,
    players.player,
    players.link,
    players.ban,
    players.unban,
    players.erase,
    club.invite,
    club.invitations,
    club.revoke,
    club.open_club,
    league.handles,
    league.free_handle,
    league.void,
    league.rebuild_ratings,
    league.tournaments,
    league.end_tournament,
    league.delete_tournament,
    storage.forget_archive,
):
    app.command()(with_console(_command))
