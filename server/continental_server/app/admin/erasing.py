"""Takes a player's names out of all that is stored. Each part finds them by the player's id, and is safe to repeat."""

from contextlib import suppress

from continental_protocol.errors import Refused
from continental_server.app.admin.access import Admin
from continental_server.app.admin.league import fold_to_end
from continental_server.league.terms import TERMS
from continental_server.runtime.tasks import in_parallel
from continental_server.store import scans
from continental_server.store.archive import THREADS, Archive, ArchiveUnavailable
from continental_server.store.league.tournament_logs import Entered
from continental_server.store.results import Renaming, Result
from continental_server.store.rows import EntryId, Row, revised_id
from continental_server.store.segments import Checkpoint, LogSegment, PackedLog
from continental_server.tables.anonymising import (
    PLACEHOLDER,
    NotTheSameGame,
    anonymised,
    is_placeholder,
    placeholders,
)
from continental_server.tables.replica import refold
from continental_table.entries import Renamed
from continental_table.formats.log import UnknownFormat
from continental_table.names import name_at
from continental_table.seats import seat_of

MOST_MATCHES = 1_000


class Erasure:
    """Afterwards, `tables` are those that had a name of the player's, and `problems` says which could not be read.

    A log that has a name is stored again under new ids. So a node that still holds the old one finds its last entry
    gone, as after a failover, and can store nothing that it made from it.
    """

    def __init__(self, admin: Admin, player_id: str) -> None:
        self.tables: set[str] = set()
        self.problems: dict[str, str] = {}
        self.changes = 0
        self._admin, self._storage, self._player = admin, admin.storage, player_id
        self._copies_seen: set[tuple[str, EntryId]] = set()
        self._has_versions = False

    async def rename_seat(self, table_id: str) -> None:
        """In a game that goes on, as a step. Clients follow the steps, so they would go on showing the old name."""
        with suppress(Refused):  # the table has gone
            async with self._admin.tables.visit(table_id) as room:

                def entry_now() -> Renamed | None:
                    seat = seat_of(room.table.seats, self._player)
                    return None if seat is None else Renamed(seat, name_at(room.table, seat, PLACEHOLDER))

                if room.table.status != "finished":
                    await room.decide(entry_now)

    async def run(self) -> None:
        """Goes from each store to those that are filled from it, and round again until it finds nothing."""
        while True:
            before = self.changes
            await self._leave_queues()
            await self._tournaments()
            await self._matches()
            await in_parallel(self._table, await scans.tables_in_redis(self._storage.redis), THREADS)
            if self._storage.archive:
                await self._archive(self._storage.archive)
            await self._results()
            if self.changes == before:
                break
        if self._has_versions:  # the ratings name them too
            await self._storage.league.ratings.refold()
            await fold_to_end(self._admin)

    async def _leave_queues(self) -> None:
        league = self._storage.league
        found = [await league.seeks.remove(ladder, self._player) for ladder in TERMS]
        if await league.bot_listings.remove(self._player) or any(found):
            self.changes += 1

    async def _tournaments(self) -> None:
        logs = self._storage.league.tournaments
        for tournament_id in await logs.all():
            entered = {at: e for at, e in (await logs.entries(tournament_id)).items() if isinstance(e, Entered)}
            theirs = {at: e for at, e in entered.items() if e.player == self._player and not is_placeholder(e.handle)}
            if theirs:
                placeholder = next(placeholders({entry.handle for entry in entered.values()}))
                for entry in theirs.values():
                    entry.handle = placeholder
                await logs.revise(tournament_id, theirs)
                self.changes += 1

    async def _matches(self) -> None:
        matches = self._storage.league.matches
        for match in await matches.of_player(self._player, MOST_MATCHES):
            for seat in match.seats:
                if seat.player == self._player and (seat.version or not is_placeholder(seat.handle or PLACEHOLDER)):
                    seat.handle, seat.version = seat.handle and PLACEHOLDER, None
                    await matches.update(match)
                    self.changes += 1

    async def _table(self, table_id: str) -> None:
        """The copy that is in use. If the game moves between Redis and the archive meanwhile, it is read again."""
        try:
            with suppress(Refused):  # Redis does not know the table
                while await self._revise(table_id):
                    self.tables.add(table_id)
                    self.changes += 1
                    await self._storage.lobby.remove(table_id)
        except (ArchiveUnavailable, UnknownFormat, NotTheSameGame) as error:
            self.problems[table_id] = str(error)

    async def _revise(self, table_id: str) -> bool:
        """Gives whether there was a name to take out."""
        log, archive = self._storage.tables.log(table_id), self._storage.archive
        probe = await log.probe()
        old = (await self._storage.tables.whole(log)).rows()
        if not old or not (new := anonymised(table_id, old, self._player)):
            return False
        if probe.live:
            await log.revise(old[-1][0], [row for row, was in zip(new, old, strict=True) if row != was])
            return True
        packed = _packed(table_id, [[revised_id(entry_id), fields] for entry_id, fields in new])
        if probe.final_checkpoint and not probe.finished:
            await log.replace_packed(packed)
        elif archive and probe.archived:
            await _put_and_read_back(archive, table_id, last_id := revised_id(new[-1][0]), packed)
            await log.replace_archived(probe.archived, last_id)
        return True

    async def _archive(self, archive: Archive) -> None:
        """Earlier copies are changed and not deleted, since a backup of Redis, even one being taken, may name them."""
        copies: dict[str, list[EntryId]] = {}
        for table_id, last_id in set(await archive.copies()) - self._copies_seen:
            self._copies_seen.add((table_id, last_id))
            copies.setdefault(table_id, []).append(last_id)

        async def revise_copies(table_id: str) -> None:
            for last_id in copies[table_id]:
                try:
                    rows = anonymised(table_id, (await archive.get(table_id, last_id)).rows(), self._player)
                    if rows:
                        await self._table(table_id)
                    if rows and table_id not in self.problems:
                        await _put_and_read_back(archive, table_id, last_id, _packed(table_id, rows))
                        self.tables.add(table_id)
                        self.changes += 1
                except (ArchiveUnavailable, UnknownFormat, NotTheSameGame) as error:
                    if (table_id, last_id) in await archive.copies(table_id):  # a node may have taken it back
                        self.problems[table_id] = str(error)

        await in_parallel(revise_copies, copies, THREADS)

    async def _results(self) -> None:
        """A bot's versions become numbers. They stay apart, since its rivals' ratings depend on which one played."""
        renamings, numbers = {}, dict[str, str]()
        async for result in self._storage.results.newest_first():
            if self._player in result.players:
                seat = result.players.index(self._player)
                name, version = result.names[seat], result.version_at(seat)
                new_name = name if is_placeholder(name) else await self._name_in_record(result, seat)
                number = version and numbers.setdefault(version, str(len(numbers) + 1))
                if (new_name, number) != (name, version):
                    renamings[result.table] = Renaming(seat, new_name, number)
        self._has_versions = bool(numbers)
        if renamings:
            await self._storage.results.rename(renamings)
            self.changes += 1

    async def _name_in_record(self, result: Result, seat: int) -> str:
        with suppress(Refused, ArchiveUnavailable, UnknownFormat):  # the result can outlast the game
            held = (await self._admin.tables.look(result.table)).seats[seat]
            if held and is_placeholder(held.name):
                return held.name
        return next(placeholders(result.names))


def _packed(table_id: str, rows: list[Row]) -> PackedLog:
    return PackedLog.of(rows, Checkpoint.encode(refold(table_id, LogSegment(None, rows))[0], rows[-1][0]))


async def _put_and_read_back(archive: Archive, table_id: str, last_id: EntryId, packed: PackedLog) -> None:
    await archive.put(table_id, last_id, packed)
    if await archive.get(table_id, last_id) != packed:
        raise ArchiveUnavailable(f"{archive.location}: it gives back another game than was written")
