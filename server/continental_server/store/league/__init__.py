"""What the league keeps in Redis."""

from continental_protocol.frames import Forfeited
from continental_protocol.result import ForfeitReason
from continental_server.store.heartbeat import Heartbeat
from continental_server.store.jobs import JobKind, JobQueue
from continental_server.store.league.bot_listings import BotListings
from continental_server.store.league.check_ins import CheckIns
from continental_server.store.league.handles import Handles
from continental_server.store.league.matches import Match, Matches
from continental_server.store.league.news import Announcement, News
from continental_server.store.league.ratings import Ratings
from continental_server.store.league.seeks import Seeks
from continental_server.store.league.tournament_logs import Scored, TournamentLogs
from continental_server.store.redis import Redis
from continental_server.store.results import Result
from continental_table.contests import ladder_of, tournament_of
from continental_table.table import Table


class LeagueStore:
    """The league's stores, behind one value."""

    def __init__(self, redis: Redis, jobs: JobQueue, heartbeat: Heartbeat) -> None:
        self.handles = Handles(redis)
        self.ratings = Ratings(redis)
        self.jobs = jobs
        self.matches = Matches(redis, jobs)
        self.seeks = Seeks(redis, jobs, self.matches)
        self.bot_listings = BotListings(redis)
        self.check_ins = CheckIns(redis, heartbeat)
        self.news = News(redis)
        self.tournaments = TournamentLogs(redis)

    async def versions_at(self, table: Table) -> list[str | None]:
        """By seat, the versions with which bots sought this game. They are known until its result has been stored."""
        match = await self.matches.find(table.id) if ladder_of(table.setup.contest) else None
        return [seat.version for seat in match.seats] if match else []

    def tell_of_forfeit(self, match: Match, seat: int, reason: ForfeitReason) -> None:
        if player := match.seats[seat].player:
            frame = Forfeited(match.table, reason, ladder_of(match.contest), tournament_of(match.contest))
            self.news.publish(Announcement(frame, {player: ""}))

    async def note_end(self, result: Result) -> None:
        """The league's part of settling a game. Safe to repeat."""
        if not result.contest:
            return
        if tournament := tournament_of(result.contest.label):
            await self.tournaments.score(tournament, Scored.of(result))
            await self.jobs.bring_forward(tournament, JobKind.TOURNAMENT)
        forfeits = result.outcome.forfeits
        if forfeits and (match := await self.matches.find(result.table)):
            for forfeit in forfeits:
                self.tell_of_forfeit(match, forfeit.seat, forfeit.reason or "timed_out")
        await self.matches.remove(result.table)
