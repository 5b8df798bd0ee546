"""The admin commands about handles, ratings and tournaments."""

from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli.admin.console import Console, LimitOption, YesOption, when
from continental_cli.admin.tables import TableArgument, id_of
from continental_cli.tournament import parse_link

if TYPE_CHECKING:
    from continental_server.app.admin.league import HandleSummary, TournamentSummary

TournamentArgument = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="A tournament's id or link.")]


def handles(
    console: Console,
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="A part of a handle, or a player's id.", show_default=False)
    ] = "",
    limit: LimitOption = None,
) -> None:
    """Find handles and their players, or list them all."""
    from continental_server.app.admin import league

    heading = f"{'PLAYER':18}{'SINCE':18}{'LADDER':8}RATING  GAMES  HANDLE"
    console.stream(lambda admin: league.handles(admin, text), limit, heading, _handle_line, "No handle was found.")


def free_handle(
    console: Console, handle: Annotated[str, typer.Argument(metavar="HANDLE")], yes: YesOption = False
) -> None:
    """Take a handle from its player, so that anybody may register it.

    The player can register another, and then has their rating back.
    """
    from continental_server.app.admin import league

    console.confirm(yes, lambda: f"Take the handle {console.run(league.handle, handle).handle} from its player?")
    freed = console.run(league.free_handle, handle)
    console.show(freed, f"The handle {freed.handle} is free. It was player {freed.player}'s.")


def void(
    console: Console,
    table: TableArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Let the game count again.")] = False,
) -> None:
    """Make a ladder or tournament game count for nothing."""
    from continental_server.app.admin import league

    console.run(league.set_void, table_id := id_of(table), not undo)
    console.show({"table": table_id, "void": not undo}, "The game counts again." if undo else "The game is void.")


def rebuild_ratings(console: Console) -> None:
    """Work out all ratings afresh from the results."""
    from continental_server.app.admin import league

    done = console.run(league.rebuild_ratings)
    console.show(done, f"Ratings rebuilt: {done.ratings}. Of those, {done.changed} had been different.")


def tournaments(console: Console, limit: LimitOption = None) -> None:
    """List the tournaments."""
    from continental_server.app.admin import league

    heading = f"{'TOURNAMENT':26}{'STATUS':10}{'MADE':18}{'ORGANISER':18}ROUND  ENTRANTS  NAME"
    console.stream(league.tournaments, limit, heading, _tournament_line, "There are no tournaments.")


def end_tournament(console: Console, tournament: TournamentArgument, yes: YesOption = False) -> None:
    """Draw no more rounds of a tournament."""
    from continental_server.app.admin import league

    tournament_id = parse_link(tournament).tournament
    console.confirm(yes, lambda: f'End the tournament "{console.run(league.tournament, tournament_id).name}"?')
    console.show(console.run(league.end_tournament, tournament_id), "No more rounds will be drawn.")


def delete_tournament(console: Console, tournament: TournamentArgument, yes: YesOption = False) -> None:
    """Delete a tournament and its standings, but not its games."""
    from continental_server.app.admin import league

    tournament_id = parse_link(tournament).tournament
    console.confirm_removal(
        yes, lambda: f'Delete the tournament "{console.run(league.tournament, tournament_id).name}"?'
    )
    console.run(league.delete_tournament, tournament_id)
    console.show({"tournament": tournament_id, "deleted": True}, f"Deleted tournament {tournament_id}.")


def _handle_line(row: "HandleSummary") -> str:
    rating, banned = "" if row.rating is None else row.rating, " (banned)" * row.banned
    return f"{row.player:18}{when(row.since):18}{row.ladder:8}{rating:>6}  {row.games:5}  {row.handle}{banned}"


def _tournament_line(row: "TournamentSummary") -> str:
    facts = f"{row.tournament:26}{row.status:10}{when(row.at):18}{row.organiser:18}"
    return f"{facts}{f'{row.round}/{row.rounds}':>5}  {row.entrants:8}  {row.name}"
