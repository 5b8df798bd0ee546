"""Moves a tournament on: draws each round when the last is over, and arranges its matches."""

import secrets

from continental_protocol.errors import Refused
from continental_server.league.decisions import match_for, next_draw
from continental_server.league.draw import draw_round
from continental_server.league.tournament import Tournament
from continental_server.league.tournament_service import TournamentService
from continental_server.runtime.pool import LONG_JOB_SECONDS
from continental_server.store.jobs import Job, JobKind
from continental_server.store.league.tournament_logs import Drawn
from continental_server.tables.resources import Resources
from continental_server.tables.service import new_table_id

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
        games = tournament.unfinished_games
        for game, match in zip(games, await self._store.matches.find_all([game.table for game in games]), strict=True):
            if not match:
                await self._store.matches.add(match_for(tournament, game))
        return None if tournament.status == "finished" else JobKind.TOURNAMENT

    async def _draw(self, tournament: Tournament) -> Drawn:
        """Not as a long job, which would wait behind everybody's reviews and records."""
        number, draw = len(tournament.rounds) + 1, next_draw(tournament, secrets.randbits(64))
        tables = await self._pool.run(LONG_JOB_SECONDS, draw_round, *draw)
        return Drawn(number, [(new_table_id(), players) for players in tables])
