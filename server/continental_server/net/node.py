"""One server process: what its connections share."""

from continental_server.club.members import MOST_MEMBERS
from continental_server.club.service import ClubService
from continental_server.league.service import League
from continental_server.net.budgets import Budgets
from continental_server.net.sign_ins import SignIns
from continental_server.runtime import metrics
from continental_server.runtime.settings import Settings
from continental_server.runtime.timer_wheel import TimerWheel
from continental_server.tables.coaching import Coach
from continental_server.tables.resources import Resources
from continental_server.tables.room import CUT_OFF_SECONDS
from continental_server.tables.service import TableService

FORGET_SECONDS = 60
PROBE_SECONDS = 5
_SAMPLE_SLOTS = range(0, 16384, 1024)


class Node:
    """Gives a session or an HTTP request the stores, the table service and the limits."""

    def __init__(self, settings: Settings, resources: Resources, tables: TableService) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.storage = resources.storage
        self.settler = resources.settler
        self.surge = resources.surge
        self.tables = tables
        self.coach = Coach(resources.pool)
        self.budgets = Budgets(self.limits, settings.trusted_proxies)
        self.sign_ins = SignIns(self.storage.players)
        self.club = ClubService(self.storage, tables, self.sign_ins)
        self.league = League(resources, tables, self._rated_seats_per_address)
        self.liveness_timers = TimerWheel(self.limits.silence_seconds)
        self.connections = 0

    @property
    def cut_off(self) -> bool:
        """Whether this node has been without all of Redis for so long that clients had better use another."""
        return all(self.storage.redis.down_for(slot) >= CUT_OFF_SECONDS for slot in _SAMPLE_SLOTS)

    def _rated_seats_per_address(self) -> float:
        """A club's members are known, and often share a home."""
        return MOST_MEMBERS if self.club.name else self.limits.rated_seats_per_address

    async def probe_redis(self) -> None:
        """A node that nobody uses would show no other sign of having lost Redis."""
        metrics.redis_up.set(await self.storage.redis.ready())
