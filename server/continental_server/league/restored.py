"""Stops the contests that were in play when a backup was made, since their secrets may have been published since."""

import asyncio
from contextlib import suppress
from functools import partial

from continental_protocol.errors import Refused
from continental_server.runtime.tasks import in_parallel
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.jobs import JobKind
from continental_server.store.league.matches import Match
from continental_server.store.league.tournament_logs import Relocated
from continental_server.store.redis import settle
from continental_server.store.storage import ABOUT, Storage
from continental_server.tables.replica import refold
from continental_server.tables.service import discard, new_table_id
from continental_table.contests import tournament_of
from continental_table.entries import EndedEarly

AT_ONCE = 32


async def stop_exposed_contests(storage: Storage) -> None:
    """Before a server serves anybody. Safe to repeat and to cut short.

    `continental restore` leaves a mark. A Redis that was put back by other means is found out by the archive, if that
    has the end of a game that Redis has in play.
    """
    restored, matches = await storage.redis.call("HEXISTS", ABOUT, "restored"), await storage.league.matches.all()

    async def check(match: Match) -> None:
        with suppress(Refused, ArchiveUnavailable):  # it has no table yet, or nothing is known of an ending
            if restored or (storage.archive and not storage.archive.down and await storage.archive.copies(match.table)):
                await _stop(storage, match)

    await in_parallel(check, matches, AT_ONCE)
    if restored:
        await storage.redis.call("HDEL", ABOUT, "restored")


async def _stop(storage: Storage, match: Match) -> None:
    """A ladder's game counts for nothing, and a tournament's is played again at a new table.

    Only an absentee's forfeit stands, since a player could still have undone any other by playing on.
    """
    stored = await storage.tables.find(match.table)
    table, _ = refold(match.table, stored.segment)
    if table.status == "finished":
        return
    if tournament := tournament_of(match.contest):
        absent = [n for n, seat in enumerate(table.seats) if seat and not seat.player and match.seats[n].player]
        await storage.league.tournaments.append(tournament, Relocated(match.table, new_table_id(), absent))
        await storage.jobs.bring_forward(tournament, JobKind.TOURNAMENT)
    if table.game:
        appended = asyncio.get_running_loop().create_future()
        stored.log.append(EndedEarly(), stored.last_id, False, None, partial(settle, appended))
        await appended
        await storage.jobs.put(match.table, JobKind.RUNNING, 0)  # a sweeper settles it
    else:
        await discard(storage, table)
    await storage.league.matches.remove(match.table)
