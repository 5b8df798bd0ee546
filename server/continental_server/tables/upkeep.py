"""What an open table needs now and then, whether or not anybody moves."""

import time

from continental_protocol.frames import TableRow
from continental_server.runtime import metrics
from continental_server.store.lobby import row_of
from continental_server.tables.facilities import Facilities
from continental_table.table import Table

LISTING_SECONDS = 60


class Upkeep:
    """Keeps an open table's lease, its row in the public list and its part in the metrics up to date."""

    __slots__ = ("_facilities", "_leased_at", "_origin", "_posted", "_posted_at", "_stalled", "_table")

    def __init__(self, facilities: Facilities, table: Table, origin: str) -> None:
        self._facilities = facilities
        self._table = table
        self._origin = origin
        self._leased_at = time.monotonic()
        self._posted: TableRow | None = None
        self._posted_at = 0.0
        self._stalled = False
        facilities.leases.take(table.id)
        self.post_row()

    def renew(self, stalled: bool) -> None:
        now, leases = time.monotonic(), self._facilities.leases
        if now - self._leased_at >= leases.renew_seconds:
            self._leased_at = now
            leases.renew(self._table.id)
        if now - self._posted_at >= LISTING_SECONDS:
            self._posted = None
            self.post_row()
        self._count(stalled)

    def post_row(self) -> None:
        """If the table is public and its row has changed."""
        if self._table.setup.public and (row := row_of(self._table)) != self._posted:
            self._posted, self._posted_at = row, time.monotonic()
            self._facilities.storage.lobby.post(self._table, self._origin)

    def close(self) -> None:
        self._count(stalled=False)

    def _count(self, stalled: bool) -> None:
        if stalled != self._stalled:
            self._stalled = stalled
            metrics.stalled_tables.inc(1 if stalled else -1)
