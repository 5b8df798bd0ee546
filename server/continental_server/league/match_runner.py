"""Sees a match through: makes its table, calls its players, and gives absentees' seats to house bots."""

from contextlib import suppress

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Matched
from continental_protocol.view import Timing
from continental_rules.ruleset import RuleSet
from continental_server.league.terms import LADDER_RULES, TERMS
from continental_server.league.tournament_service import TournamentService
from continental_server.store.jobs import Job, JobKind
from continental_server.store.league.matches import Match
from continental_server.store.league.news import Call
from continental_server.store.league.tournament_logs import Scored
from continental_server.tables.replica import refold
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService, new_secret
from continental_table.contests import ladder_of, tournament_of
from continental_table.entries import BotAdded, Created, Restart
from continental_table.table import Table

CALL_MS = 1_000
# A game in play is looked at this often: sooner than a house bot can take over from a player whose node has failed.
CHECK_MS = 8_000
FULL_MS = 5_000
# If nobody has looked for a match's players for this long, we were down, and their time starts afresh.
OUTAGE_MS = 6_000


class MatchRunner:
    """Each step follows from what is stored, and is safe to repeat, so any node can take the next."""

    def __init__(self, resources: Resources, tables: TableService, tournaments: TournamentService) -> None:
        self._storage = resources.storage
        self._store = resources.storage.league
        self._settler = resources.settler
        self._tables = tables
        self._tournaments = tournaments

    async def do(self, job: Job) -> None:
        delay_ms = await self._attend(job.id, self._storage.heartbeat.some_node_failed())
        await self._store.jobs.release(job, None if delay_ms is None else JobKind.MATCH, delay_ms or 0)

    async def _attend(self, table_id: str, node_failed: bool) -> int | None:
        """Gives the milliseconds until it should be called again, or None for never."""
        if not (match := await self._store.matches.find(table_id)):
            return None
        if match.stage == "playing" and not node_failed and (await self._storage.tables.log(table_id).probe()).live:
            return CHECK_MS
        try:
            stored = await self._storage.tables.find(table_id)
        except Refused:
            return await self._open(match)
        table, _ = refold(table_id, stored.segment)
        if table.status == "finished":
            await self._settler.list_game(table, stored.last_id)
            return None
        if match.stage == "playing" and table.game:
            if node_failed and any(seat.covered or seat.away for seat in table.players):
                await self._excuse(table_id)
            return CHECK_MS
        if table.game or all(table.seats):
            return await self._begin(match, table)
        return await self._await_players(match, [n for n, seat in enumerate(table.seats) if not seat], node_failed)

    async def _open(self, match: Match) -> int | None:
        if not (terms := await self._terms(match)):
            await self._store.matches.remove(match.table)
            return None
        players, names = tuple(seat.player for seat in match.seats), tuple(seat.handle for seat in match.seats)
        creator = next(filter(None, players))  # by whom the house bots' time is shared out
        setup = Created(*terms, new_secret(), creator, reserved=players, reserved_names=names, contest=match.contest)
        bots = [BotAdded(seat.level, number) for number, seat in enumerate(match.seats) if not seat.player]
        try:
            await self._tables.create(match.table, setup, *bots, origin=match.origin)
        except Refused:  # the server is full
            return FULL_MS
        match.seen_at = 0
        return await self._await_players(match, [n for n, player in enumerate(players) if player], node_failed=False)

    async def _terms(self, match: Match) -> tuple[RuleSet, Timing] | None:
        """None if the table is not wanted. A tournament needs its game even if a failover has lost the table."""
        if ladder := ladder_of(match.contest):
            return (LADDER_RULES, TERMS[ladder].timing) if match.stage == "arranged" else None
        with suppress(Refused):
            tournament = await self._tournaments.load(tournament_of(match.contest) or "")
            if (game := tournament.games.get(match.table)) and not game.outcome:
                return tournament.rules, TERMS[tournament.ladder_of(game)].timing
        return None

    async def _await_players(self, match: Match, free: list[int], node_failed: bool) -> int | None:
        now, absent = self._store.jobs.now(), [match.seats[number] for number in free]
        if abs(now - match.seen_at) > OUTAGE_MS:
            match.called_at = now
        join_by = match.called_at + max(seat.patience_ms for seat in absent)
        if now >= join_by and not node_failed:
            if len(absent) < sum(bool(seat.player) for seat in match.seats):
                return await self._begin(match, await self._seat_stand_ins(match, free))
            await self._call_off(match)
            return None
        match.stage, match.seen_at = "open", now
        await self._store.matches.update(match)
        matched = Matched(match.table, join_by, ladder_of(match.contest), tournament_of(match.contest))
        self._store.news.publish(Call(matched, {seat.player: seat.seek for seat in absent if seat.player}))
        return CALL_MS

    async def _seat_stand_ins(self, match: Match, free: list[int]) -> Table:
        async with self._tables.visit(match.table) as room:
            for number in free:
                try:
                    await self._tables.add_bot(room, match.seats[number].level, number)
                except Refused as refusal:
                    if refusal.code != Code.TABLE_FULL:  # the player came at the last moment
                        raise
            return room.table

    async def _begin(self, match: Match, table: Table) -> int:
        if not table.game:  # until the deal, a player can still get up again
            return CALL_MS // 10
        for planned, seat in zip(match.seats, table.players, strict=True):
            if not seat.player:
                planned.handle = None
        match.stage, match.seen_at = "playing", self._store.jobs.now()
        await self._store.matches.update(match)
        return CHECK_MS

    async def _excuse(self, table_id: str) -> None:
        """The player who is not moving may be one of the failed node's, though the table never learnt of it."""
        async with self._tables.visit(table_id) as room:
            await room.commit(Restart())

    async def _call_off(self, match: Match) -> None:
        """Nobody came."""
        if tournament := tournament_of(match.contest):
            await self._store.enter_score(tournament, Scored(match.table, 0, None, list(range(len(match.seats)))))
        await self._tables.delete(match.table)
        await self._store.matches.remove(match.table)
