"""Moves a tournament on: draws each round when the last is over, and arranges its matches."""

import secrets

from continental_protocol.errors import Refused
from continental_server.league.draw import draw_round
from continental_server.league.standings import ranking
from continental_server.league.terms import ABSENTEE_PATIENCE_MS, TERMS
from continental_server.league.tournament import Tournament, TournamentGame
from continental_server.league.tournament_service import TournamentService
from continental_server.store.jobs import Job, JobKind
from continental_server.store.league.matches import Match, MatchSeat
from continental_server.store.league.tournament_logs import Drawn
from continental_server.tables.resources import Resources
from continental_server.tables.service import new_table_id
from continental_table.contests import TOURNAMENT

# Each game's end brings the next look forward. This finds what a crash or a failover has left undone.
RUNNING_MS = 10_000


class TournamentRunner:
    """Each step follows from the tournament's log, and is safe to repeat, so any node can take the next."""

    def __init__(self, resources: Resources, tournaments: TournamentService) -> None:
        self._store = resources.storage.league
        self._pool = resources.pool
        self._lapse_ms = int(resources.storage.retention.invitation * 1000)
        self._tournaments = tournaments

    def delays(self) -> dict[JobKind, float]:
        return {JobKind.TOURNAMENT: 0, JobKind.OPEN_TOURNAMENT: self._lapse_ms / 1000}

    async def do(self, job: Job) -> None:
        jobs = self._store.jobs
        try:
            tournament = await self._tournaments.load(job.id)
            if tournament.started:
                await jobs.release(job, await self._advance(tournament), RUNNING_MS)
            elif (age_ms := max(0, jobs.now() - tournament.at)) < self._lapse_ms:
                await jobs.release(job, JobKind.OPEN_TOURNAMENT, -age_ms)
            else:  # one that never starts lapses like an invitation
                await self._tournaments.delete(job.id)
        except Refused:  # it has been deleted
            await jobs.release(job, None)

    async def _advance(self, tournament: Tournament) -> JobKind | None:
        if tournament.wants_round:
            tournament = await self._tournaments.append(tournament.id, await self._draw(tournament))
        missing = await self._store.matches.missing([game.table for game in tournament.unfinished_games])
        absentees = {
            game.players[seat] for last in tournament.rounds[-2:-1] for game in last for seat in game.absentees
        }
        for table_id in missing:
            await self._store.matches.add(_match(tournament, tournament.games[table_id], absentees))
        return None if tournament.status == "finished" else JobKind.TOURNAMENT

    async def _draw(self, tournament: Tournament) -> Drawn:
        number, seats = len(tournament.rounds) + 1, tournament.rules.players
        ranked = [player for player, row in ranking(tournament).items() if not row.withdrawn]
        if number == 1:
            secrets.SystemRandom().shuffle(ranked)
        earlier = [game.players for game in tournament.games.values()]
        tables = await self._pool.run_long(draw_round, ranked, earlier, seats, secrets.randbits(64))
        return Drawn(number, [(new_table_id(), players) for players in tables])


def _match(tournament: Tournament, game: TournamentGame, absentees: set[str | None]) -> Match:
    def seat_for(player: str | None) -> MatchSeat:
        if not player:
            return MatchSeat(opened.level)
        entrant = tournament.entrants[player]
        patience = TERMS["bots" if entrant.bot else "people"].tournament_patience_ms
        return MatchSeat(
            opened.level, player, entrant.handle, ABSENTEE_PATIENCE_MS if player in absentees else patience
        )

    opened = tournament.opened
    return Match(game.table, TOURNAMENT + tournament.id, opened.origin, list(map(seat_for, game.players)))
