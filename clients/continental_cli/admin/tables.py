"""The admin commands about tables."""

from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli.admin.console import Console, LimitOption, YesOption, when
from continental_cli.connecting import locate
from continental_cli.failure import Failure

if TYPE_CHECKING:
    from continental_server.app.admin.tables import TableDetails, TableSummary

TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id or link.")]

HEADING = f"{'TABLE':26}{'STATUS':15}{'LAST STEP':18}SEATS"


def tables(
    console: Console,
    finished: Annotated[bool, typer.Option("--finished", help="List finished games instead, newest first.")] = False,
    limit: LimitOption = None,
) -> None:
    """List the invitations and the unfinished games."""
    from continental_server.app.admin import tables

    rows, kind = (tables.finished, "finished games") if finished else (tables.unfinished, "unfinished tables")
    console.stream(rows, limit, HEADING, table_line, f"There are no {kind}.")


def show(console: Console, table: TableArgument) -> None:
    """Show a table and who sits there, but no cards."""
    from continental_server.app.admin import tables

    found = console.run(tables.details, id_of(table))
    kinds = ["public" if found.public else "private", *(["practice"] if found.practice else [])]
    rows = {
        "Table": f"{found.table} ({', '.join(kinds)})",
        "Status": _status(found) + (f", deal {found.deal} of {found.deals}" if found.deal else ""),
        "Rules": found.preset,
        "Made by": found.creator,
        "Last step": f"{when(found.at)} (step {found.steps})",
        "Kept in": " and ".join("Redis" if place == "redis" else "the archive" for place in found.kept_in),
    }
    console.show(
        found,
        *(f"{name:11}{value}" for name, value in rows.items()),
        "",
        f"SEAT  {'PLAYER':18}TOTAL  {'STATE':26}NAME",
        *(_seat_line(found, number) for number in range(len(found.seats))),
    )


def free_seat(
    console: Console,
    table: TableArgument,
    seat: Annotated[int, typer.Argument(metavar="SEAT", help="The seat's number, as `show` gives it.")],
) -> None:
    """Free a player's seat, or hand it to a house bot.

    The seat is free if the game has not started. Either way the player can come back, unless you ban them.
    """
    from continental_server.app.admin import tables

    after = console.run(tables.free_seat, id_of(table), seat)
    console.show(after, f"A house bot plays seat {seat}." if after.seats[seat] else f"Seat {seat} is free.")


def end(console: Console, table: TableArgument, yes: YesOption = False) -> None:
    """End a game now, and keep its record.

    The deal in play does not count, and the lowest total so far wins.
    """
    from continental_server.app.admin import tables

    table_id = id_of(table)
    console.confirm(yes, lambda: f"End the game at {_describe(console, table_id)}?")
    ended = console.run(tables.end, table_id)
    totals = ", ".join(f'"{seat.name}" {seat.total}' for seat in ended.seats if seat)
    console.show(ended, f"The game {'is ended' if ended.ended_early else 'was over already'}. Totals: {totals}.")


def delete(console: Console, table: TableArgument, yes: YesOption = False) -> None:
    """Delete a table, with its record and its result."""
    from continental_server.app.admin import tables

    table_id = id_of(table)
    console.confirm_removal(yes, lambda: f"Delete {_describe(console, table_id)}, for all its players?")
    console.run(tables.delete, table_id)
    console.show({"table": table_id, "deleted": True}, f"Deleted table {table_id}.")
    console.say_where_traces_remain()


def table_line(table: "TableSummary") -> str:
    """Names come last, where their width and their direction of writing upset nothing."""
    return f"{table.table:26}{_status(table):15}{when(table.at):18}{table.problem or _names(table)}"


def _status(table: "TableSummary") -> str:
    return "ended early" if table.ended_early else table.status.replace("_", " ")


def _names(table: "TableSummary") -> str:
    return ", ".join("(free)" if not s else f'"{s.name}"' if s.player else f"{s.name} (bot)" for s in table.seats)


def _seat_line(table: "TableDetails", number: int) -> str:
    if not (seat := table.seats[number]):
        return f"{number:<6}(free)"
    states = {
        "connected": number in table.connected,
        "away": seat.away,
        "in turn": number == table.turn,
        "won": number in (table.winners or ()),
    }
    holder, state = seat.player or f"{table.levels[number]} bot", ", ".join(name for name, on in states.items() if on)
    return f"{number:<6}{holder:18}{seat.total:5}  {state:26}{seat.name}"


def _describe(console: Console, table_id: str) -> str:
    from continental_server.app.admin import tables

    if not (table := console.run(tables.summary, table_id)):
        raise Failure("there is no such table: the id is mistyped, or the invitation has lapsed")
    return f"table {table_id} ({_status(table)}: {table.problem or _names(table)})"


def id_of(table: str) -> str:
    return locate(table, None).table.lower()
