"""What an open table needs now and then, whether or not anybody moves."""

import math
import time

from continental_protocol.frames import TableRow
from continental_server.runtime import metrics
from continental_server.store.lobby import LAPSE_SECONDS, row_of
from continental_server.tables.resources import Resources
from continental_table.table import Table

LISTING_SECONDS = LAPSE_SECONDS / 3


class LobbyListing:
    """Takes an open table's lease, and keeps its row in the public list and its part in the metrics up to date."""

    __slots__ = ("_origin", "_posted", "_posted_at", "_resources", "_stalled", "_table")

    def __init__(self, resources: Resources, table: Table, origin: str) -> None:
        self._resources = resources
        self._table = table
        self._origin = origin
        self._posted: TableRow | None = None
        self._posted_at = -math.inf
        self._stalled = False
        resources.leases.take(table.id)

    def post_row(self, attended: bool) -> None:
        """If a public table's row has changed, or is to be renewed since a player is connected here."""
        table, now = self._table, time.monotonic()
        row = row_of(table) if table.setup.public else None
        if row != self._posted or (row and attended and now - self._posted_at >= LISTING_SECONDS):
            self._posted, self._posted_at = row, now if attended and row else -math.inf
            self._resources.storage.lobby.post(table, self._origin, renew=attended)

    def close(self) -> None:
        self.count(stalled=False)

    def count(self, stalled: bool) -> None:
        if stalled != self._stalled:
            self._stalled = stalled
            metrics.stalled_tables.inc(1 if stalled else -1)
