"""Puts a node's part of the league together."""

import asyncio

from continental_server.league.challenges import Challenges
from continental_server.league.director import Director
from continental_server.league.matchmaker import Matchmaker
from continental_server.league.notifier import Notifier
from continental_server.league.pages import Pages
from continental_server.league.rater import Rater
from continental_server.league.registry import Registry
from continental_server.league.rounds import Rounds
from continental_server.league.tournament_desk import TournamentDesk
from continental_server.league.usher import Usher
from continental_server.runtime.settings import Limits
from continental_server.tables.facilities import Facilities
from continental_server.tables.service import TableService


class League:
    """What sessions and HTTP requests use of the league. Every node has one and `run`s it; none is a leader."""

    def __init__(self, facilities: Facilities, tables: TableService, limits: Limits) -> None:
        storage = facilities.storage
        self.registry = Registry(storage)
        self.notifier = Notifier(storage.league)
        self.matchmaker = Matchmaker(storage.league, self.notifier, limits.rated_seats_per_address)
        self.challenges = Challenges(storage.league, self.notifier)
        self.tournaments = TournamentDesk(storage)
        self._rater = Rater(storage)
        self.pages = Pages(storage, facilities.settler, self._rater)
        self._director = Director(
            storage.league.agenda, Usher(facilities, tables, self.tournaments), Rounds(facilities, self.tournaments)
        )

    async def run(self) -> None:
        await asyncio.gather(
            self.notifier.keep_beating(),
            self.matchmaker.keep_pairing(),
            self.challenges.keep_offering(),
            self._rater.keep_rating(),
            self._director.keep_directing(),
        )
