"""The table service: all that can be done to a table, for sessions, sweepers and operators alike."""

import asyncio
import base64
import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from continental_protocol.commands import Level
from continental_protocol.errors import Close, Code, Refused
from continental_server.runtime import metrics
from continental_server.runtime.token_bucket import UNLIMITED, Bucket
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.players import Player
from continental_server.store.table_log import no_such_table
from continental_server.tables.facilities import Facilities
from continental_server.tables.history import record_file
from continental_server.tables.replica import refold
from continental_server.tables.room import Room
from continental_server.tables.rooms import Rooms
from continental_server.tables.sizes import usual_bytes
from continental_table.entries import AnyEntry, BotAdded, Created, EndedEarly, Joined, Left, Tick
from continental_table.formats.log import UnknownFormat
from continental_table.seats import free_seat, seat_of
from continental_table.table import Table

HAND_OVER_SECONDS = 2
# What a usual record costs, counted in entries folded: each is folded, and then written out.
RECORD_WORK = 2_000


def new_table_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def new_secret() -> str:
    return secrets.token_hex(32)


class TableService:
    """Creates, seats, ends and deletes tables. It knows no sockets, and leaves who may ask for what to its caller.

    Methods that take a `Bucket` charge it for the log entries that they read. Those that take a `Room` are called
    inside a `visit`. All raise `Refused` for what cannot be done, and `Unavailable` when storage does not answer.
    """

    def __init__(self, facilities: Facilities) -> None:
        self._facilities = facilities
        self._storage = facilities.storage
        self._rooms = Rooms(facilities)

    @asynccontextmanager
    async def visit(self, table_id: str, work: Bucket) -> AsyncIterator[Room]:
        """The table's room, up to date. A game that has left Redis is brought back from the archive."""
        async with self._rooms.visit(table_id, work) as room:
            if room.table.status == "finished" and room.in_use:  # it follows no log, so it has heard of no deletion
                probe = await self._storage.tables.log(table_id).probe()
                if not (probe.entries or probe.packed):
                    room.abandon(Close.RESTART)
                    raise no_such_table()
            yield room

    async def look(self, table_id: str, work: Bucket) -> Table:
        """A copy of the table as it is now. Looking is no visit: it wakes nothing and renews nothing."""
        work.require()
        return refold(table_id, (await self._rooms.find(table_id, work)).segment)[0]

    async def create(
        self, table_id: str, setup: Created, *entries: AnyEntry, origin: str, unattended: bool = False
    ) -> Table:
        """Does nothing if the table exists. Gives the table as it is before `entries`.

        `origin` stands for the creator's address, by which house bots and the public list are shared out. A table
        with a contest is always unattended.
        """
        storage, table = self._storage, Table.create(table_id, setup, 0)
        await storage.capacity.admit_table(usual_bytes(setup))
        await storage.index.lease(table_id)
        unattended = unattended or setup.contest is not None
        if await storage.tables.log(table_id).create([setup, *entries], origin, unattended):
            metrics.tables_created.inc()
            if setup.public:
                storage.lobby.post(table, origin)
        return table

    async def rematch(self, old: Table, creator: str, origin: str) -> Table:
        """The old table holds the new one's id, so whoever asks first makes it and the others find it."""
        setup = Created(old.setup.rules, old.setup.timing, new_secret(), creator, rematch=new_table_id())
        bots = [BotAdded(seat.level, number) for number, seat in enumerate(old.players) if seat.level]
        await self.create(old.setup.rematch, setup, *bots, origin=origin)
        return await self.look(old.setup.rematch, UNLIMITED)

    async def seat(
        self, room: Room, player: Player, seat: int | None, entropy: str | None, then: Callable[[], None] | None = None
    ) -> None:
        """Gives the player a seat, or takes theirs back from a house bot. `then` runs at that very step."""
        storage, table = self._storage, room.table
        if seat_of(table.seats, player.id) is None:
            table.seat_for(player.id, seat)
            await asyncio.gather(storage.players.keep_for_good(player), storage.lists.add_seat(player.id, table.id))
        await storage.players.check(player, lapsed_ok=True)  # a ban frees seats a moment before it ends connections
        await room.commit(Joined(player.id, player.name, seat, entropy), then)

    async def add_bot(self, room: Room, level: Level, seat: int | None, name: str | None = None) -> None:
        """The bot may take a reserved seat whose player has not come."""
        free_seat(room.table.seats, seat)
        await room.commit(BotAdded(level, seat, name))
        if all(room.table.seats) and not room.in_use:  # no umpire is there to start the game
            await room.commit(Tick())

    async def unseat(self, room: Room, player_id: str) -> None:
        """Frees the player's seat before the game, and hands it to a house bot after."""
        await room.commit(Left(player_id))
        if seat_of(room.table.seats, player_id) is None:
            await self._storage.lists.remove(player_id, room.table.id)

    async def end(self, room: Room) -> None:
        """Ends a started game with the scores of its finished deals, and returns when it has been settled."""
        storage, table = self._storage, room.table
        if table.game and not table.game.winners:
            await storage.index.lease(table.id)  # so that a sweeper soon settles it if this process dies
        await room.commit(EndedEarly())
        await self._facilities.settler.settle(table, (await storage.tables.find(table.id)).last_id)

    async def run_unattended(self, room: Room) -> None:
        """From now on some node runs the table to its end, whether or not anybody watches."""
        await self._storage.tables.log(room.table.id).set_unattended()
        room.run_unattended()

    async def resume(self, table_id: str) -> None:
        """Runs an unattended table on this node."""
        async with self.visit(table_id, UNLIMITED) as room:
            room.run_unattended()

    async def record(self, table_id: str, history: Bucket) -> bytes:
        """A finished game's record, as a file."""
        history.take(RECORD_WORK)  # now, or many who ask at once would all get through
        steps = 0
        try:
            stored = await self._rooms.find(table_id, history)
            table, _ = refold(table_id, stored.segment)
            if table.status != "finished":
                raise Refused(Code.NOT_ALLOWED, "the game is not over; its record would show the hands")
            steps, packed = table.seq, stored.fetched or await self._storage.tables.whole(stored.log)
            return await self._facilities.pool.run_long(history.widest, record_file, table_id, packed)
        finally:
            history.charge(2 * steps - RECORD_WORK)

    async def delete(self, table_id: str, keep_rated: bool = False) -> bool:
        """Removes the table from Redis, the archive and every list. False if nothing was left of it.

        If it is cut short, calling it again finishes the work. With `keep_rated`, a result that ratings rest on stays.
        """
        storage = self._storage
        log = storage.tables.log(table_id)
        if storage.archive:
            await storage.archive.check()
        players = [player for result in await storage.results.find([table_id]) for player in result.players]
        with suppress(Refused, ArchiveUnavailable, UnknownFormat):  # a damaged game can be deleted too
            table, _ = refold(table_id, (await storage.tables.find(table_id)).segment)
            players += [seat.player for seat in table.seats if seat]
        await self.unlist(table_id, players)
        await storage.results.remove(table_id, keep_rated)
        in_redis = await log.delete()
        await storage.index.shelve(table_id, None)
        in_archive = await storage.archive.delete(table_id) if storage.archive else False
        return in_redis or in_archive

    async def unlist(self, table_id: str, players: Iterable[str | None]) -> None:
        """Takes the table off the public list and these players' lists."""
        lists = self._storage.lists
        await asyncio.gather(
            self._storage.lobby.remove(table_id), *(lists.remove(player, table_id) for player in set(players) if player)
        )

    async def drain(self) -> None:
        """Before the node stops."""
        draining = asyncio.gather(*(room.drain() for room in self._rooms), return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(draining, HAND_OVER_SECONDS)
