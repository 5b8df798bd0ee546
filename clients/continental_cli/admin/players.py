"""The admin commands about players."""

from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli.admin import tables
from continental_cli.admin.console import Console, LimitOption, YesOption, when

if TYPE_CHECKING:
    from continental_server.app.admin.players import PlayerSummary, Removal

PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id, as `players` gives it.")]

HEADING = f"{'PLAYER':18}{'SINCE':18}GAMES  {'BANNED':18}NAME"


def players(
    console: Console,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A part of a name, or an id.", show_default=False)] = "",
    banned: Annotated[bool, typer.Option("--banned", help="List only banned players.")] = False,
    limit: LimitOption = None,
) -> None:
    """Find players by name, or list them all."""
    from continental_server.app.admin import players

    console.stream(lambda admin: players.find(admin, text, banned), limit, HEADING, _line, "No player was found.")


def player(console: Console, player: PlayerArgument) -> None:
    """Show a player, their devices, and where they hold a seat."""
    from continental_cli.terminal.devices import DEVICES_HEADING, device_line
    from continental_server.app.admin import players

    found = console.run(players.details, player)
    seats = [tables.HEADING, *map(tables.table_line, found.tables)] if found.tables else ["They hold no seat."]
    devices = [DEVICES_HEADING, *map(device_line, found.devices)]
    key = f"Their recovery key was made at {when(found.recovery_key_at)}." if found.recovery_key_at else None
    console.show(found, HEADING, _line(found), "", *devices, key or "They have no recovery key.", "", *seats)


def link(
    console: Console,
    player: PlayerArgument,
    minutes: Annotated[int, typer.Option(min=1, max=7 * 24 * 60, metavar="N", help="How long the code lasts.")] = 60,
    sign_out: Annotated[bool, typer.Option("--sign-out", help="First void their devices and recovery key.")] = False,
) -> None:
    """Give a code to a player who has lost every device."""
    from continental_server.app.admin import players

    issued = console.run(players.link, player, minutes, sign_out)
    console.show(
        issued,
        issued.code,
        f'Whoever uses this code becomes "{issued.name}". It works once, until {when(issued.expires_at)}.',
        f"They can open your server's address with /#code={issued.code} at its end.",
    )


def ban(console: Console, player: PlayerArgument) -> None:
    """Shut a player out, and give up their seats."""
    from continental_server.app.admin import club, players

    removal = console.run(players.ban, player)
    revoking = [f"  continental admin revoke {one.invitation}" for one in console.run(club.invitations)]
    warning = ["With an open invitation they could come back under a new name. These stop that:"] if revoking else []
    console.show(removal, *_report("Banned", removal), *warning, *revoking)


def unban(console: Console, player: PlayerArgument) -> None:
    """Let a banned player in again."""
    from continental_server.app.admin import players

    found = console.run(players.unban, player)
    console.show(found, f'Player {found.player}, "{found.name}", is not banned now.')


def erase(console: Console, player: PlayerArgument, yes: YesOption = False) -> None:
    """Delete a player, and take their name out of every game.

    Their seats are given up. The games stay for the other players, with a placeholder for the name.
    """
    from continental_server.app.admin import players

    def question() -> str:
        if not console.run(players.exists, player):
            return f"No player has the id {player} now. Take their name out of any games that still have it?"
        found = console.run(players.details, player)
        held = f"finished games: {found.finished_games}, seats: {len(found.tables)}"
        return f'Erase player {found.player}, "{found.name}" ({held})?'

    console.confirm_removal(yes, question)
    erased = console.run(players.erase, player)
    games = f"Games that now have a placeholder for their name: {len(erased.rewritten):,}."
    console.show(erased, *_report("Erased", erased), games)
    console.say_where_traces_remain()


def _line(player: "PlayerSummary") -> str:
    return (
        f"{player.player:18}{when(player.since):18}{player.finished_games:5}  {when(player.banned_at):18}{player.name}"
    )


def _report(deed: str, removal: "Removal") -> list[str]:
    seats = [f"Gave up their seat at table {table}." for table in removal.tables]
    return [f"{deed} player {removal.player}" + (f', "{removal.name}".' if removal.name else "."), *seats]
