"""Puts a node's part of the league together."""

import asyncio
from collections.abc import Callable

from continental_server.league.challenges import ChallengeService
from continental_server.league.match_runner import MatchRunner
from continental_server.league.matchmaker import PAIR_SECONDS, Matchmaker
from continental_server.league.notifier import Notifier
from continental_server.league.pages import Pages
from continental_server.league.rater import Rater
from continental_server.league.registry import Registry
from continental_server.league.tournament_runner import TournamentRunner
from continental_server.league.tournament_service import TournamentService
from continental_server.runtime.tasks import repeat
from continental_server.store.heartbeat import BEAT_SECONDS
from continental_server.store.job_worker import JobWorker
from continental_server.store.jobs import JobKind
from continental_server.store.league.bot_listings import RENEW_SECONDS
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService

# Few, since their replies come together and each then holds up the loop for a part of a millisecond.
JOBS_AT_ONCE = 12


class League:
    """What sessions and HTTP requests use of the league. Every node has one and `run`s it; none is a leader."""

    def __init__(self, resources: Resources, tables: TableService, seats_per_address: Callable[[], float]) -> None:
        storage = resources.storage
        self.registry = Registry(storage)
        self.notifier = Notifier(storage.league, storage.heartbeat)
        self.challenges = ChallengeService(storage, tables, self.notifier)
        self.matchmaker = Matchmaker(storage.league, self.notifier, seats_per_address)
        self.tournaments = TournamentService(storage)
        self._rater = Rater(storage)
        self.pages = Pages(storage, resources.settler, self._rater)
        jobs, matches = storage.jobs, MatchRunner(resources, tables, self.tournaments)
        rounds = TournamentRunner(resources, self.tournaments)
        self._workers = (
            JobWorker(jobs, jobs.matches, lambda: {JobKind.MATCH: 0}, matches.do, JOBS_AT_ONCE),
            JobWorker(jobs, jobs.tournaments, rounds.delays, rounds.do, JOBS_AT_ONCE),
        )

    async def run(self) -> None:
        await asyncio.gather(
            repeat(self.matchmaker.pair_seeks, PAIR_SECONDS),
            repeat(self.challenges.renew_listings, RENEW_SECONDS),
            repeat(self.notifier.renew_check_ins, BEAT_SECONDS),
            self._rater.run(),
            *(worker.run() for worker in self._workers),
        )
