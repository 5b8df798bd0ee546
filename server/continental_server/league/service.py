"""Puts a node's part of the league together."""

import asyncio

from continental_server.league.challenges import ChallengeService
from continental_server.league.job_worker import JobWorker
from continental_server.league.match_runner import MatchRunner
from continental_server.league.matchmaker import Matchmaker
from continental_server.league.notifier import Notifier
from continental_server.league.pages import Pages
from continental_server.league.rater import Rater
from continental_server.league.registry import Registry
from continental_server.league.tournament_runner import TournamentRunner
from continental_server.league.tournament_service import TournamentService
from continental_server.runtime.settings import Limits
from continental_server.tables.resources import Resources
from continental_server.tables.service import TableService


class League:
    """What sessions and HTTP requests use of the league. Every node has one and `run`s it; none is a leader."""

    def __init__(self, resources: Resources, tables: TableService, limits: Limits) -> None:
        storage = resources.storage
        self.registry = Registry(storage)
        self.notifier = Notifier(storage.league)
        self.matchmaker = Matchmaker(storage.league, self.notifier, limits.rated_seats_per_address)
        self.challenges = ChallengeService(storage.league, self.notifier)
        self.tournaments = TournamentService(storage)
        self._rater = Rater(storage)
        self.pages = Pages(storage, resources.settler, self._rater)
        self._job_worker = JobWorker(
            storage.league.agenda,
            MatchRunner(resources, tables, self.tournaments),
            TournamentRunner(resources, self.tournaments),
        )

    async def run(self) -> None:
        await asyncio.gather(
            self.notifier.keep_beating(),
            self.matchmaker.keep_pairing(),
            self.challenges.keep_listing(),
            self._rater.keep_rating(),
            self._job_worker.keep_working(),
        )
