"""The table service: all that can be done to a table, for sessions, sweepers and operators alike."""

import asyncio
import base64
import random
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress

from continental_protocol.commands import Level
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Frame
from continental_server.runtime import metering, metrics
from continental_server.runtime.tasks import in_parallel
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.players import Player
from continental_server.store.redis import Unavailable
from continental_server.store.storage import Storage
from continental_server.tables.anonymising import players_in
from continental_server.tables.any_rules import check_bot_knows, needs_any_rules
from continental_server.tables.history import record_file
from continental_server.tables.outlines import Outlines
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.room import Room
from continental_server.tables.rooms import Rooms
from continental_server.tables.sizes import usual_bytes
from continental_table.entries import AnyEntry, BotAdded, Created, EndedEarly, GaveUp, Joined, Renamed, Tick
from continental_table.formats.log import UnknownFormat
from continental_table.names import name_at
from continental_table.seating import kept_seat, seat_for_bot, seat_for_player
from continental_table.seats import BOT_NAMES, seat_of
from continental_table.table import Table

# The time for draining a node's rooms, and what each of them adds to it.
HAND_OVER_SECONDS, ROOM_SECONDS = 2, 0.001
# All at once would hold up the loop for seconds.
DRAINING_AT_ONCE = 200


def new_table_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def new_secret() -> str:
    return secrets.token_hex(32)


async def discard(storage: Storage, table: Table) -> None:
    """Removes a contest's table that never got under way. It needs no archive, as that has no copy."""
    await storage.tables.log(table.id).delete()
    await asyncio.gather(*(storage.lists.remove(kept.player, table.id) for kept in table.reserved))
    await storage.jobs.put(table.id, None)


class TableService:
    """Creates, seats, ends and deletes tables. It knows no sockets, and leaves who may ask for what to its caller.

    Methods that take a `Room` are called inside a `visit`. All raise `Refused` for what cannot be done, and
    `Unavailable` when storage does not answer.
    """

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._storage = resources.storage
        self._rooms = Rooms(resources)
        self.visit = self._rooms.visit
        self.unfinished = Outlines(self._storage, self._rooms)

    async def look(self, table_id: str) -> Table:
        """A copy of the table as it is now. Looking is no visit: it wakes nothing and renews nothing."""
        return refold(table_id, (await self._rooms.find(table_id)).segment)[0]

    async def create(
        self, table_id: str, setup: Created, *entries: AnyEntry, origin: str, unattended: bool = False
    ) -> Table:
        """Does nothing if the table exists. Gives the table as it is before `entries`.

        `origin` stands for the creator's address, by which house bots and the public list are shared out. A table
        with a contest is always unattended.
        """
        storage, table = self._storage, Table.create(table_id, setup, 0)
        await storage.capacity.admit_table(usual_bytes(setup))
        await storage.jobs.lease(table_id)
        unattended = unattended or setup.contest is not None
        if await storage.tables.log(table_id).create([setup, *entries], origin, unattended):
            metrics.tables_created.inc()
            if setup.public:
                storage.lobby.post(table, origin)
        if unattended:  # a failover can lose the first lease, and no visitor need ever come to renew it
            await storage.jobs.lease(table_id)
        await asyncio.gather(*(storage.lists.add_seat(kept.player, table_id) for kept in table.reserved))
        return table

    async def rematch(self, old: Table, creator: str, origin: str) -> Table:
        """The old table holds the new one's id, so whoever asks first makes it and the others find it."""
        invited = [seat if seat.player and seat.player not in old.removed else None for seat in old.players]
        setup = Created(
            old.setup.rules,
            old.setup.timing,
            new_secret(),
            creator,
            rematch=new_table_id(),
            reserved=tuple(seat.player if seat else None for seat in invited),
            reserved_names=tuple(seat.name if seat else None for seat in invited),
            hosted=old.setup.hosted,
        )
        bots = [_bot(seat.level, number, seat.name) for number, seat in enumerate(old.players) if seat.level]
        await self.create(old.setup.rematch, setup, *bots, origin=origin)
        return await self.look(old.setup.rematch)

    async def seat(
        self, room: Room, player: Player, seat: int | None, entropy: str | None, then: Callable[[], None] | None = None
    ) -> None:
        """Gives the player a seat, or takes theirs back from a house bot. `then` runs at that very step."""
        storage, table = self._storage, room.table

        # A host can change the rules until the very step at which the player sits down.
        may_be_new = table.setup.hosted or needs_any_rules(table.setup.rules)
        handle = await storage.league.handles.of(player.id) if may_be_new else None

        def entry_now() -> Joined:
            if table.held_seat(player.id) is not None:
                return Joined(player.id, player.name, seat, entropy)
            check_bot_knows(handle, table.setup.rules)
            number, name = seat_for_player(table, player.id, seat), player.name
            if table.setup.contest is not None:
                name = next((kept.name for kept in table.reserved if kept.seat == number and kept.name), name)
            return Joined(player.id, name_at(table, number, name), number, entropy, bool(table.seats[number]))

        if newcomer := table.held_seat(player.id) is None:
            entry_now()  # a refusal comes before anything is stored
            await asyncio.gather(storage.players.keep_for_good(player), storage.lists.add_seat(player.id, table.id))
        await storage.players.check(player, lapsed_ok=True)  # a ban frees seats a moment before it ends connections
        await (room.decide(entry_now, then) if newcomer else room.commit(entry_now(), then))

    async def add_bot(self, room: Room, level: Level, seat: int | None) -> None:
        """The bot may take a reserved seat whose player has not come."""
        table = room.table

        def entry_now() -> BotAdded:
            number = seat_for_bot(table, seat)
            return _bot(level, number, name_at(table, number, BOT_NAMES[number]))

        await room.decide(entry_now)
        if not table.game and table.tick_due() and not room.in_use:  # no umpire is there to start the game
            await room.commit(Tick())

    async def show_name(self, room: Room, player_id: str, wanted: str) -> None:
        """Has the player's seat bear their present name. In a contest, or once the game is over, it stays as it is."""
        table = room.table

        def entry_now() -> Renamed | None:
            number = table.held_seat(player_id)
            if number is None or table.status == "finished" or table.setup.contest is not None:
                return None
            name = name_at(table, number, wanted)
            return None if name == table.players[number].name else Renamed(number, name)

        await room.decide(entry_now)

    async def open_tables(self, player_id: str) -> list[str]:
        """Those of the player's newest unfinished tables that some node has open."""
        tables = (await self._storage.lists.unfinished(player_id)).tables
        probes = await asyncio.gather(*(self._storage.tables.log(table_id).probe() for table_id in tables))
        return [table_id for table_id, probe in zip(tables, probes, strict=True) if probe.subscribers]

    def tell_viewers(self, table_id: str, frame: Frame) -> None:
        """Those on this node."""
        for room in self._rooms:
            if room.table.id == table_id:
                room.notices.deliver(frame)

    async def unseat(self, room: Room, player_id: str) -> None:
        """Frees the player's seat before the game, and hands it to a house bot after."""
        await room.commit(GaveUp(player_id))
        if seat_of(room.table.seats, player_id) is None and kept_seat(room.table, player_id) is None:
            await self._storage.lists.remove(player_id, room.table.id)

    async def unseat_everywhere(self, player_id: str) -> list[str]:
        """Gives the tables where the player had a seat."""
        tables, failure = [], None
        for table_id in await self._storage.lists.seats(player_id):
            try:
                with suppress(Refused):  # the table has gone
                    async with self.visit(table_id) as room:
                        if room.table.status != "finished" and seat_of(room.table.seats, player_id) is not None:
                            await self.unseat(room, player_id)
                            tables.append(table_id)
            except ArchiveUnavailable as error:  # the tables where people are playing must not wait for that one
                failure = ArchiveUnavailable(f"table {table_id} cannot be read ({error})")
        if failure:
            raise failure
        return tables

    async def end(self, room: Room) -> None:
        """Ends a started game with the scores of its finished deals, and returns when it has been settled."""
        storage, table = self._storage, room.table
        if table.game and not table.game.winners:
            await storage.jobs.lease(table.id)  # so that a sweeper soon settles it if this process dies
        await room.commit(EndedEarly())
        await self._resources.settler.settle(table, (await storage.tables.find(table.id)).last_id)

    async def resume(self, table_id: str) -> None:
        """Runs an unattended table on this node: its room stays open once it has been visited."""
        async with self.visit(table_id):
            pass

    async def record(self, table_id: str) -> bytes:
        """A finished game's record, as a file."""
        stored = await self._rooms.find(table_id)
        table, _ = refold(table_id, stored.segment)
        if table.status != "finished":
            raise Refused(Code.NOT_ALLOWED, "the game is not over; its record would show the hands")
        metering.read(2 * table.seq)  # each step is folded, and then written out
        packed = stored.fetched or await self._storage.tables.whole(stored.log)
        return await self._resources.pool.run_long(record_file, table_id, packed)

    async def delete(self, table_id: str, keep_rated: bool = False) -> bool:
        """Removes the table from Redis, the archive and every list. False if nothing was left of it.

        If it is cut short, calling it again finishes the work. With `keep_rated`, a result that ratings rest on stays.
        """
        storage = self._storage
        log = storage.tables.log(table_id)
        archive, copies = storage.archive, []
        if archive:  # before anything is gone
            await archive.check_deleting()
            copies = await archive.copies(table_id)
        players: set[str | None] = set()
        with suppress(Refused, ArchiveUnavailable, UnknownFormat):  # a damaged game can be deleted too
            players |= players_in((await storage.tables.whole(log)).rows())
        await self.unlist(table_id, players)  # now, since a second run could not tell who they were
        in_redis = await log.delete()
        # A node that settles the game after this point sees that it has gone, and takes its result back.
        players.update(player for result in await storage.results.find([table_id]) for player in result.players)
        await self.unlist(table_id, players)
        await storage.results.remove(table_id, keep_rated)
        await storage.jobs.put(table_id, None)
        if archive:
            for copy in await archive.copies(table_id):
                await archive.delete(*copy)
        return in_redis or bool(copies)

    async def unlist(self, table_id: str, players: Iterable[str | None]) -> None:
        """Takes the table off the public list and these players' lists."""
        lists = self._storage.lists
        await asyncio.gather(
            self._storage.lobby.remove(table_id), *(lists.remove(player, table_id) for player in set(players) if player)
        )

    async def abandon_unreachable(self) -> None:
        """Sends the viewers of tables that this node can no longer reach to another node."""
        if self._storage.redis.longest_down_for():
            for room in self._rooms:
                room.abandon_if_cut_off()

    async def drain(self) -> None:
        """Before the node stops. The caller must close all connections straight afterwards."""
        rooms = list(self._rooms)
        random.shuffle(rooms)  # of nodes that stop together, the first to reach a table spares the others the work
        rooms.sort(key=lambda room: -room.table.setup.timing.turn_ms)  # short turns last, or they would run out again

        async def drain(room: Room) -> None:
            with suppress(Unavailable):
                await room.drain()

        draining = in_parallel(drain, rooms, DRAINING_AT_ONCE)
        with suppress(TimeoutError):
            await asyncio.wait_for(draining, HAND_OVER_SECONDS + min(len(rooms) * ROOM_SECONDS, 2 * HAND_OVER_SECONDS))
        for room in self._rooms:
            room.notices.seat_presence.withdraw()
            room.close()


def _bot(level: Level, seat: int, name: str) -> BotAdded:
    """The usual name is left out, so that the entry is stored in the first format."""
    return BotAdded(level, seat, None if name == BOT_NAMES[seat] else name)
