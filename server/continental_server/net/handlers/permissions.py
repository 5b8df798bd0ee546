"""Who may do what at a table. Each check raises `Refused`."""

from continental_protocol.errors import Code, Refused
from continental_table.seats import Seat
from continental_table.table import Table


def require_no_contest(table: Table) -> None:
    if table.setup.contest is not None:
        raise Refused(Code.NOT_ALLOWED, "players cannot do that at a ladder or tournament table", cause="contest")


def require_seat(table: Table, player_id: str) -> int:
    """The player's seat."""
    if (seat := table.held_seat(player_id)) is None:
        raise Refused(Code.NOT_ALLOWED, "only the table's players may do that", cause="not_seated")
    return seat


def require_host(table: Table, player_id: str) -> None:
    """While nobody is left to be host, the table's creator stands in."""
    require_no_contest(table)
    if not table.setup.hosted:
        raise Refused(Code.NOT_ALLOWED, "this table has no host: it was not made with `hosted`", cause="not_host")
    if player_id != (table.host or table.setup.creator) or player_id in table.removed:
        raise Refused(Code.NOT_ALLOWED, "only the table's host may do that", cause="not_host")


def require_right_to_add_bot(table: Table, player_id: str) -> None:
    require_no_contest(table)
    if table.setup.hosted:
        require_host(table, player_id)
    elif player_id != table.setup.creator and table.held_seat(player_id) is None:
        raise Refused(Code.NOT_ALLOWED, "only the table's creator and its players may add a bot", cause="not_seated")


def require_waiting(table: Table) -> None:
    if table.game:
        raise Refused(Code.NOT_ALLOWED, "the game has started", cause="game_started")


def require_unfinished(table: Table) -> None:
    if table.status == "finished":
        raise Refused(Code.NOT_ALLOWED, "the game is over", cause="not_in_play")


def require_in_play(table: Table) -> None:
    require_unfinished(table)
    if not table.game:
        raise Refused(Code.NOT_ALLOWED, "the game has not started", cause="not_in_play")


def occupant(table: Table, seat: int) -> Seat | None:
    """Who has the seat that a command names."""
    if seat >= len(table.seats):
        raise Refused(Code.BAD_MESSAGE, f"`seat` must be from 0 to {len(table.seats) - 1} at this table")
    return table.seats[seat]
