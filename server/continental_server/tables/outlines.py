"""A player's unfinished games, read without opening a room or bringing a game back from the archive."""

import asyncio
from contextlib import suppress

import msgspec

from continental_protocol.errors import Refused
from continental_protocol.frames import GameRow, Games, Progress
from continental_protocol.view import Status
from continental_server.runtime import metering
from continental_server.store.redis import Unavailable
from continental_server.store.storage import Storage
from continental_server.tables.notices import players_among
from continental_server.tables.replica import refold
from continental_server.tables.rooms import Rooms
from continental_table.formats.log import UnknownFormat
from continental_table.hiding import public_names
from continental_table.seating import kept_seat
from continental_table.table import Table


class Outline(msgspec.Struct):
    """What a list shows of a table. That of an archived game is noted in Redis, so that it is fetched only once."""

    at: int
    status: Status
    holders: dict[str, int]  # the seat of each player who holds one, or has one kept
    invited: list[int]
    names: list[str]
    totals: list[int]
    away: list[int]
    deals: int
    deal: int | None
    turn: int | None
    paused: bool

    @classmethod
    def of(cls, table: Table) -> "Outline":
        game, seats = table.game, [(number, seat) for number, seat in enumerate(table.seats) if seat]
        invited = {kept.player: kept.seat for kept in table.reserved if kept_seat(table, kept.player) is not None}
        seated = {seat.player: number for number, seat in seats if seat.player and seat.player not in table.removed}
        return cls(
            at=table.at,
            status=table.status,
            holders=invited | seated,
            invited=list(invited.values()),
            names=[name or "" for name in public_names(table)],
            totals=game.totals if game else [0] * len(table.seats),
            away=[number for number, seat in seats if seat.away],
            deals=len(table.setup.rules.contracts),
            deal=game.deal.number if game else None,
            turn=game.deal.turn if game and game.in_play else None,
            paused=table.paused_by is not None or bool(table.awaited),
        )

    def row(self, table_id: str, seat: int, online: list[int]) -> GameRow:
        progress = Progress(self.status, online, self.deals, self.deal, self.turn, self.paused, seat in self.invited)
        return GameRow(table_id, self.at, seat, self.names, self.totals, [], self.away, progress=progress)


class Outlines:
    """Lists the tables where a player holds a seat, and corrects their list where it names one where they do not."""

    def __init__(self, storage: Storage, rooms: Rooms) -> None:
        self._storage = storage
        self._rooms = rooms

    async def page(self, player_id: str, cursor: str | None) -> Games:
        page = await self._storage.lists.unfinished(player_id, cursor)
        metering.read(len(page.tables))
        rows = await asyncio.gather(*(self._row(player_id, table_id) for table_id in page.tables))
        return Games([row for row in rows if row], page.next)

    async def _row(self, player_id: str, table_id: str) -> GameRow | None:
        try:
            outline, online = await self._read(table_id)
        except UnknownFormat:
            raise Unavailable("a table has an entry of a later release") from None
        except Refused:  # it has lapsed, or been deleted
            pass
        else:
            if (seat := outline.holders.get(player_id)) is not None:
                return None if outline.status == "finished" else outline.row(table_id, seat, online)
        with suppress(Unavailable):
            await self._storage.lists.prune_seat(player_id, table_id)
        return None

    async def _read(self, table_id: str) -> tuple[Outline, list[int]]:
        log = self._storage.tables.log(table_id)
        if noted := await log.outline():
            with suppress(msgspec.DecodeError):  # another release's
                return msgspec.msgpack.decode(noted, type=Outline), []
        stored = await self._rooms.find(table_id)
        table, _ = refold(table_id, stored.segment)
        outline = Outline.of(table)
        if stored.evicted:
            with suppress(Unavailable):  # it is only a shortcut
                await log.save_outline(stored.last_id, msgspec.msgpack.encode(outline))
        online = await self._storage.presence.online(log) if stored.probe.subscribers else frozenset()
        return outline, players_among(table, online)
