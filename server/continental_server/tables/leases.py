"""Renews this node's leases on the tables that it has open."""

import asyncio

from continental_server.runtime.tasks import repeat
from continental_server.store.jobs import JobQueue
from continental_server.store.redis import Unavailable

GATHER_SECONDS = 0.02
# More renewals in one write would hold up the loop, and Redis, for over a millisecond.
MOST_GATHERED = 200


class Leases:
    """Gathers renewals, so that thousands of tables cost a few writes a second.

    One that fails is tried again. Until then a sweeper may look at the table, which does no harm.
    """

    def __init__(self, jobs: JobQueue) -> None:
        self.renew_seconds = jobs.lease_seconds / 3
        self._jobs = jobs
        self._wanted: set[str] = set()
        self._urgent = asyncio.Event()

    def take(self, table_id: str) -> None:
        """At once, since no sweeper would look soon at an idle table."""
        self._wanted.add(table_id)
        self._urgent.set()

    def renew(self, table_id: str) -> None:
        self._wanted.add(table_id)
        if len(self._wanted) >= MOST_GATHERED:
            self._urgent.set()

    async def run(self) -> None:
        await repeat(self._write, self.renew_seconds / 4, wake=self._urgent)

    async def _write(self) -> None:
        wanted, self._wanted = self._wanted, set()
        try:
            await self._jobs.lease(*wanted)
        except Unavailable:
            self._wanted |= wanted
        await asyncio.sleep(GATHER_SECONDS)
