"""Sees a match through: makes its table, and carries out what `decisions` says about its players."""

import asyncio
from contextlib import suppress

from continental_protocol.codecs import MSGPACK
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Matched, Waiting
from continental_server.league.decisions import Expected, Seating, decide_seating, decide_waiting
from continental_server.league.terms import LADDER_RULES, TERMS
from continental_server.league.tournament import Tournament
from continental_server.league.tournament_service import TournamentService
from continental_server.store.jobs import Job, JobKind
from continental_server.store.league.matches import Match
from continental_server.store.league.news import Announcement
from continental_server.store.league.tournament_logs import CalledOff
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.room import Room
from continental_server.tables.service import TableService, discard, new_secret
from continental_table.contests import ladder_of, tournament_of
from continental_table.entries import BotAdded, Created, HandedOver
from continental_table.table import Table

# How soon a match is looked at again: while its players are called, while it has no limit, and while it is played.
CALL_MS, WAITING_MS, PLAYING_MS = 1_000, 2_000, 8_000
SOON_MS, SERVER_FULL_MS = 100, 5_000


class MatchRunner:
    """Each step follows from what is stored, and is safe to repeat, so any node can take the next.

    Its private methods give the milliseconds until the match is to be looked at again, or None for never.
    """

    def __init__(self, resources: Resources, tables: TableService, tournaments: TournamentService) -> None:
        self._storage = resources.storage
        self._store = resources.storage.league
        self._settler = resources.settler
        self._surge = resources.surge
        self._tables = tables
        self._tournaments = tournaments

    async def do(self, job: Job) -> None:
        delay_ms = await self._attend(match) if (match := await self._store.matches.find(job.id)) else None
        await self._store.jobs.release(job, None if delay_ms is None else JobKind.MATCH, delay_ms or 0)

    async def _attend(self, match: Match) -> int | None:
        is_playing, tournament = match.stage == "playing", None
        if tournament_id := tournament_of(match.contest):
            with suppress(Refused):  # it has been deleted
                tournament = await self._tournaments.load(tournament_id)
        elif is_playing and (await self._storage.tables.log(match.table).probe()).live:
            return PLAYING_MS
        try:
            stored = await self._storage.tables.find(match.table)
        except Refused:
            return await self._make_table(match, tournament)
        table, _ = refold(match.table, stored.segment)
        if table.status == "finished":
            await self._settler.list_game(table, stored.last_id)
            return None
        if tournament and (game := tournament.games.get(match.table)) and game.outcome and not is_playing:
            await self._call_off(match, table, tournament)  # it was cut short
            return None
        if table.game:
            return await self._follow_game(match, table, tournament)
        return SOON_MS if all(table.seats) else await self._seat_players(match, table, tournament)

    async def _make_table(self, match: Match, tournament: Tournament | None) -> int | None:
        """A tournament needs its game even if a failover has lost the table."""
        if (ladder := ladder_of(match.contest)) and match.stage == "arranged":
            terms, lost = (LADDER_RULES, TERMS[ladder].timing), []
        elif tournament and (game := tournament.games.get(match.table)) and not game.outcome:
            terms, lost = (tournament.rules, TERMS[tournament.ladder_of(game)].timing), game.lost_seats
        else:
            await self._store.matches.remove(match.table)
            return None
        players, names = tuple(seat.player for seat in match.seats), tuple(seat.handle for seat in match.seats)
        creator = next(filter(None, players))  # by whom the house bots' time is shared out
        setup = Created(*terms, new_secret(), creator, reserved=players, reserved_names=names, contest=match.contest)
        bots = [BotAdded(seat.level, n) for n, seat in enumerate(match.seats) if not seat.player or n in lost]
        try:
            await self._tables.create(match.table, setup, *bots, origin=match.origin)
            table = await self._tables.look(match.table)  # with its house bots
        except Refused:  # the server is full
            return SERVER_FULL_MS
        match.seen_at = 0
        return await self._seat_players(match, table, tournament)

    async def _seat_players(self, match: Match, table: Table, tournament: Tournament | None) -> int | None:
        now = self._store.jobs.now()  # before the facts, so that they are no older
        seating = decide_seating(match, await self._expected(match, table), tournament, now, self._surge.on)
        if seating.call_off:
            await self._call_off(match, table, tournament)
            return None
        await self._store.matches.update(seating.match)
        if seating.stand_ins or seating.stranded:
            async with self._tables.visit(match.table) as room:
                await self._change_seats(room, seating)
            if not seating.join_by:
                return SOON_MS
        await self._call(seating)
        return WAITING_MS if seating.without_limit else max(SOON_MS, min(CALL_MS, min(seating.join_by.values()) - now))

    async def _expected(self, match: Match, table: Table) -> dict[int, Expected]:
        players = {
            number: planned.player
            for number, (planned, seat) in enumerate(zip(match.seats, table.seats, strict=True))
            if planned.player and (not seat or seat.player)
        }
        check_ins, online, banned = await asyncio.gather(
            self._store.check_ins.of(list(players.values())),
            self._storage.presence.online(self._storage.tables.log(table.id), silent_too=False),
            asyncio.gather(*map(self._store.handles.is_banned, players.values())),
        )
        return {
            number: Expected(check_in, bool(table.seats[number]), number in online, is_banned)
            for number, check_in, is_banned in zip(players, check_ins, banned, strict=True)
        }

    async def _change_seats(self, room: Room, seating: Seating) -> None:
        match = seating.match
        if seating.stranded:  # so that the game stands still for them as soon as it begins
            room.disturb("node_silent")
        for number in seating.stand_ins:
            try:
                await self._tables.add_bot(room, match.seats[number].level, number)
            except Refused as refusal:
                if refusal.code != Code.TABLE_FULL:  # the player came at the last moment
                    raise
            else:
                self._tell_absent(match, number)

    async def _call(self, seating: Seating) -> None:
        match, unlimited = seating.match, seating.without_limit
        contest = ladder_of(match.contest), tournament_of(match.contest)
        for deadline in set(seating.join_by.values()):
            seats = [match.seats[number] for number, join_by in seating.join_by.items() if join_by == deadline]
            players = {seat.player: seat.seek for seat in seats if seat.player}
            self._store.news.publish(Announcement(Matched(match.table, deadline, *contest, unlimited), players))
        until = None if unlimited else max(seating.join_by.values())
        waiting = Waiting(match.table, list(seating.join_by), bool(match.awaited), until)
        await self._storage.tables.log(match.table).publish(MSGPACK.encode(waiting), own_node_too=True)

    async def _follow_game(self, match: Match, table: Table, tournament: Tournament | None) -> int:
        now, before = self._store.jobs.now(), match
        cut_off = [number for number in table.awaited if not table.players[number].automatic]
        match, goes_on = decide_waiting(match, cut_off if tournament_of(match.contest) else [], tournament, now)
        if match.stage != "playing":
            match.stage, match.seen_at = "playing", now
            for planned, seat in zip(match.seats, table.players, strict=True):
                planned.handle = planned.handle if seat.player else None
        if goes_on:
            async with self._tables.visit(match.table) as room:
                online = await self._storage.presence.online(self._storage.tables.log(table.id), silent_too=False)
                # The awaited go last, since the game goes on with them, and would stop again for any other absentee.
                for number in sorted(set(range(len(table.seats))) - online, key=cut_off.__contains__):
                    await room.commit(HandedOver(number))
        if match != before:
            await self._store.matches.update(match)
        return PLAYING_MS

    async def _call_off(self, match: Match, table: Table, tournament: Tournament | None) -> None:
        """Nobody came. The tournament hears of it first, so that nothing at the table can count any more."""
        if tournament:
            await self._tournaments.append(tournament.id, CalledOff(match.table))
            await self._store.jobs.bring_forward(tournament.id, JobKind.TOURNAMENT)
        await discard(self._storage, table)
        for number in range(len(match.seats)):
            self._tell_absent(match, number)
        await self._store.matches.remove(match.table)

    def _tell_absent(self, match: Match, seat: int) -> None:
        if tournament_of(match.contest):
            self._store.tell_of_forfeit(match, seat, "absent")
