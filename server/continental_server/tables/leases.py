"""Renews this node's leases on the tables that it has open."""

import asyncio
from contextlib import suppress

from continental_server.store.redis import Unavailable
from continental_server.store.table_index import TableIndex

GATHER_SECONDS = 0.02
# More renewals in one write would hold up the loop, and Redis, for over a millisecond.
MOST_GATHERED = 200


class Leases:
    """Gathers renewals, so that thousands of tables cost a few writes a second.

    One that fails is tried again. Until then a sweeper may look at the table, which does no harm.
    """

    def __init__(self, index: TableIndex) -> None:
        self.renew_seconds = index.lease_seconds / 3
        self._index = index
        self._wanted: set[str] = set()
        self._urgent = asyncio.Event()

    def take(self, table_id: str) -> None:
        """At once, since no sweeper would look soon at a table that lies on a shelf."""
        self._wanted.add(table_id)
        self._urgent.set()

    def renew(self, table_id: str) -> None:
        self._wanted.add(table_id)
        if len(self._wanted) >= MOST_GATHERED:
            self._urgent.set()

    async def keep_renewing(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.renew_seconds / 4):
                    await self._urgent.wait()
            self._urgent.clear()
            wanted, self._wanted = self._wanted, set()
            try:
                await self._index.lease(*wanted)
            except Unavailable:
                self._wanted |= wanted
            await asyncio.sleep(GATHER_SECONDS)
