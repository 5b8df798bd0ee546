"""An operator's view of tables, and what they can do to one."""

from collections.abc import AsyncIterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from continental_protocol.commands import Level
from continental_protocol.errors import Refused
from continental_protocol.view import Status
from continental_server.app.admin import league
from continental_server.app.admin.access import Admin, AdminError, require_archive_option
from continental_server.app.admin.removal import removing
from continental_server.store import scans
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.results import Result
from continental_server.store.table_log import no_such_table
from continental_table.formats.log import UnknownFormat
from continental_table.table import Table


class SeatSummary(Struct):
    """Who holds a seat. A house bot has no `player`, and an `away` player's seat is played by one."""

    seat: int
    name: str
    player: str | None
    total: int = 0
    away: bool = False


class TableSummary(Struct):
    """A table in a list. `at` is the time of its last step. One that cannot be read has a `problem` instead."""

    table: str
    status: Status | Literal["unreadable"]
    at: int | None = None
    seats: list[SeatSummary | None] = []
    winners: list[int] | None = None
    ended_early: bool = False
    problem: str | None = None

    @classmethod
    def of(cls, table: Table) -> "TableSummary":
        totals = table.game.totals if table.game else [0] * len(table.seats)
        seats = [
            SeatSummary(number, seat.name, seat.player, totals[number], seat.away) if seat else None
            for number, seat in enumerate(table.seats)
        ]
        winners = table.result.winners if table.result and table.status == "finished" else None
        return cls(table.id, table.status, table.at, seats, winners, table.ended_early)

    @classmethod
    def of_result(cls, result: Result) -> "TableSummary":
        seats: list[SeatSummary | None] = [
            SeatSummary(number, name, result.players[number], result.totals[number], number in result.away)
            for number, name in enumerate(result.names)
        ]
        return cls(result.table, "finished", result.at, seats, result.outcome.winners, result.ended_early)


class TableDetails(TableSummary, kw_only=True):
    """One table in full. It is made of chosen fields, so that it holds no card, no secret and no token."""

    preset: str
    public: bool
    practice: bool
    creator: str
    deal: int | None
    deals: int
    turn: int | None
    steps: int
    levels: list[Level | None]
    connected: list[int]
    kept_in: list[Literal["redis", "archive"]]


async def unfinished(admin: Admin) -> AsyncIterator[TableSummary]:
    async for table_id in scans.unfinished_tables(admin.storage):
        if (table := await summary(admin, table_id)) and table.status != "finished":
            yield table


async def finished(admin: Admin) -> AsyncIterator[TableSummary]:
    """Newest first, from the results log alone."""
    async for result in admin.storage.results.newest_first():
        yield TableSummary.of_result(result)


async def summary(admin: Admin, table_id: str) -> TableSummary | None:
    """None if there is no such table. One that is damaged can still be listed and deleted."""
    try:
        return TableSummary.of(await admin.tables.look(table_id))
    except Refused:
        return next(map(TableSummary.of_result, await admin.storage.results.find([table_id])), None)
    except (ArchiveUnavailable, UnknownFormat) as error:
        return TableSummary(table_id, "unreadable", problem=str(error))


async def details(admin: Admin, table_id: str) -> TableDetails:
    table, log = await admin.tables.look(table_id), admin.storage.tables.log(table_id)
    probe, setup, game = await log.probe(), table.setup, table.game
    kept_in: list[Literal["redis", "archive"]] = ["redis"] if probe.live or probe.final_checkpoint else []
    return TableDetails(
        **asdict(TableSummary.of(table)),
        preset=setup.rules.preset,
        public=setup.public,
        practice=setup.practice,
        creator=setup.creator,
        deal=game.deal.number if game else None,
        deals=len(setup.rules.contracts),
        turn=game.deal.turn if game and table.status == "playing" else None,
        steps=table.seq,
        levels=[seat.level if seat else None for seat in table.seats],
        connected=sorted(await admin.storage.presence.online(log)),
        kept_in=[*kept_in, "archive"] if probe.archived else kept_in,
    )


async def free_seat(admin: Admin, table_id: str, number: int) -> TableSummary:
    async with admin.tables.visit(table_id) as room:
        table = room.table
        if table.status == "finished":
            raise AdminError("that game is over, so its seats stay as they are")
        if not 0 <= number < len(table.seats):
            raise AdminError(f"the seats at that table are numbered from 0 to {len(table.seats) - 1}")
        if (seat := table.seats[number]) and not seat.player:
            raise AdminError(f"seat {number} is a house bot's, and only a player's seat can be freed")
        if seat and seat.player:
            await admin.tables.unseat(room, seat.player)
        return TableSummary.of(table)


async def end(admin: Admin, table_id: str) -> TableSummary:
    await require_archive_option(admin.storage)
    async with admin.tables.visit(table_id) as room:
        if not room.table.game:
            raise AdminError("that game has not started: `continental admin delete` removes its table")
        await admin.tables.end(room)
    if not admin.storage.archive:
        await admin.storage.jobs.lease(table_id)  # only a node knows whether it was told to forget games in time
    return TableSummary.of(room.table)


async def delete(admin: Admin, table_id: str) -> None:
    storage = admin.storage
    storage.tables.log(table_id)  # which refuses what is no id
    if storage.archive:
        await storage.archive.check_deleting()
    async with removing(admin, f"delete {table_id}") as is_repeat:
        had_result = await storage.results.find([table_id])  # all that is left of a game whose archive was lost
        await league.before_deleting_table(admin, table_id)
        existed = await admin.tables.delete(table_id)
        await league.fold_to_end(admin)
    if not (existed or had_result or is_repeat):
        raise no_such_table()
