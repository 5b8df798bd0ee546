"""Keeps this node's seeks in the queues, and turns seeks into matches."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from continental_bots.anchors import nearest_level
from continental_protocol.commands import Ladder
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import KeptApart
from continental_server.league import ratings
from continental_server.league.notifier import LeagueConnection, Notifier
from continental_server.league.pairing import kept_apart, pair
from continental_server.league.terms import LADDER_RULES, TERMS
from continental_server.runtime import metering
from continental_server.runtime.tasks import batched, spawn
from continental_server.store.league import LeagueStore
from continental_server.store.league.handles import Handle
from continental_server.store.league.matches import Match, MatchSeat
from continental_server.store.league.news import Announcement
from continental_server.store.league.seeks import Seek, new_seek_id
from continental_server.tables.service import new_table_id
from continental_server.tables.sizes import ENTRY_BYTES, usual_entries
from continental_table.contests import LADDER

PAIR_SECONDS = 0.2
RENEW_SECONDS = 1
# So many seeks are renewed, or looked at for a table, before the loop is let go.
RENEWED_AT_ONCE, PAIRED_AT_ONCE = 100, 16
GAME_BYTES = ENTRY_BYTES * usual_entries(LADDER_RULES)


@dataclass(slots=True)
class _Seeker:
    """A connection's seek, and what gives back the storage that was charged for its game."""

    seek: Seek
    refund: Callable[[], None]


class Matchmaker:
    """A node pairs only while one of its own connections seeks, so an idle league costs nothing here."""

    def __init__(self, store: LeagueStore, notifier: Notifier, seats_per_address: Callable[[], float]) -> None:
        self._store = store
        self._notifier = notifier
        self._seats_per_address = seats_per_address
        self._seekers: dict[LeagueConnection, _Seeker] = {}
        self._told_apart: dict[Ladder, set[str]] = {}  # the seeks whose players know that they are kept apart
        self._renewed_at = 0.0

    async def seek(self, connection: LeagueConnection, handle: Handle, ladder: Ladder, origin: str) -> None:
        """Safe to repeat. A seeker may get a table alone, so a whole game is charged."""
        if ladder != handle.ladder:
            whose = "a bot's" if handle.bot else "a person's"
            raise Refused(Code.NOT_ALLOWED, f"{handle.name} is {whose} handle, and plays on the ladder {handle.ladder}")
        await self._notifier.check_in(connection)
        (rating,) = await self._store.ratings.of(ladder, handle.player)
        self._forget_if_served(connection)
        if connection.closed:
            return
        if connection not in self._seekers:
            refund = metering.store(GAME_BYTES)
            mean, now = round((rating or ratings.NEWCOMER).mean), self._store.jobs.now()
            self._seekers[connection] = _Seeker(
                Seek(new_seek_id(), ladder, connection.player, handle.name, mean, origin, now, handle.version), refund
            )
            connection.on_close.add(self._closed)
        await self._renew(ladder, [connection])

    async def cancel(self, connection: LeagueConnection) -> None:
        if (seeker := self._seekers.pop(connection, None)) and await self._store.seeks.withdraw(seeker.seek):
            seeker.refund()

    def served_by(self, connection: LeagueConnection, match: Match) -> None:
        """For a connection that learns of a match by asking, so that its next seek is a new one."""
        if (seeker := self._seekers.get(connection)) and any(seat.seek == seeker.seek.id for seat in match.seats):
            del self._seekers[connection]

    async def pair_seeks(self) -> None:
        """Every `PAIR_SECONDS`."""
        if renewing := time.monotonic() - self._renewed_at >= RENEW_SECONDS:
            self._renewed_at = time.monotonic()
        for ladder in {seeker.seek.ladder for seeker in self._seekers.values()}:
            if renewing:
                await self._renew(ladder, list(self._seekers))
            await self._pair(ladder)

    def _closed(self, connection: LeagueConnection) -> None:
        spawn(self.cancel(connection))  # if that fails, the seek lapses

    def _forget_if_served(self, connection: LeagueConnection) -> None:
        if (seeker := self._seekers.get(connection)) and connection.was_served(seeker.seek.id):
            del self._seekers[connection]

    async def _renew(self, ladder: Ladder, connections: list[LeagueConnection]) -> None:
        for some in batched(connections, RENEWED_AT_ONCE):
            seekers = {
                one: seeker for one in some if (seeker := self._seekers.get(one)) and seeker.seek.ladder == ladder
            }
            held = await self._store.seeks.renew(ladder, [seeker.seek for seeker in seekers.values()])
            for (connection, seeker), seek in zip(seekers.items(), held, strict=True):
                if seek:
                    seeker.seek = seek  # a player's connections share one seek
                elif self._seekers.get(connection) is seeker:
                    del self._seekers[connection]

    async def _pair(self, ladder: Ladder) -> None:
        seeks = self._store.seeks
        waiting = await seeks.waiting(ladder, int(PAIR_SECONDS * 900))
        if waiting:
            self._tell_apart(ladder, kept_apart(waiting, self._seats_per_address()))
        now, fill_ms = self._store.jobs.now(), TERMS[ladder].fill_ms
        tables = pair(waiting, now, LADDER_RULES.players, fill_ms, self._seats_per_address())
        for some in batched(tables, PAIRED_AT_ONCE):
            await asyncio.gather(*(seeks.serve(ladder, _match(ladder, table)) for table in some if table))
            await asyncio.sleep(0)

    def _tell_apart(self, ladder: Ladder, seeks: list[Seek]) -> None:
        told, self._told_apart[ladder] = self._told_apart.get(ladder, ()), {seek.id for seek in seeks}
        if players := {seek.player: "" for seek in seeks if seek.id not in told}:
            self._store.news.publish(Announcement(KeptApart(ladder, int(self._seats_per_address())), players))


def _match(ladder: Ladder, seeks: list[Seek]) -> Match:
    level, patience = nearest_level(fmean(seek.rating for seek in seeks)), TERMS[ladder].patience_ms
    seats = [MatchSeat(level, seek.player, seek.handle, patience, seek.rating, seek.id, seek.version) for seek in seeks]
    seats += [MatchSeat(level) for _ in range(LADDER_RULES.players - len(seeks))]
    secrets.SystemRandom().shuffle(seats)
    return Match(new_table_id(), LADDER + ladder, seeks[0].origin, seats)
