"""A table as it lives on one node, for as long as someone there needs it."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from continental_protocol.codecs import Codec
from continental_protocol.errors import Close
from continental_protocol.events import DealerChosen
from continental_protocol.frames import Snapshot, TableRow
from continental_server.runtime import metrics
from continental_server.runtime.pool import Background
from continental_server.runtime.settings import Limits
from continental_server.runtime.token_bucket import Bucket
from continental_server.store.lobby import Lobby, row_of
from continental_server.store.players import Players
from continental_server.store.redis.client import Redis
from continental_server.store.redis.link import Unavailable
from continental_server.store.table_log import LogSegment, TableLog
from continental_server.tables.audience import Audience
from continental_server.tables.history import encode_with_history, missed_since
from continental_server.tables.replica import CHECKPOINT_STEPS, Replica
from continental_server.tables.umpire import Umpire
from continental_table.table import Step

RECENT_STEPS = 16
SHORT_HISTORY = CHECKPOINT_STEPS
POLL_SECONDS = 5
RENEW_SECONDS = 60


class Services(NamedTuple):
    """What all of a node's rooms share."""

    redis: Redis
    lobby: Lobby
    players: Players
    background: Background
    limits: Limits


class Room:
    def __init__(self, services: Services, log: TableLog, table_id: str, segment: LogSegment) -> None:
        self.table, last_id = segment.begin(table_id)
        self.replica = Replica(services.redis, log, self.table, last_id, self)
        self.audience = Audience()
        self.umpire = Umpire(self.replica, services.background)
        self.closed = False
        self._services = services
        self._log = log
        self._recent = deque([Step(self.table.seq, self.table.at, [], [])], maxlen=RECENT_STEPS)
        self._posted: TableRow | None = None
        self._renewed_at = 0.0
        self._upkeep: asyncio.TimerHandle | None = None
        self._live = False

    async def open(self, segment: LogSegment) -> None:
        await self.replica.start(segment)
        self._live = True
        if self.table.status != "finished":
            self._keep_up()
        elif not segment.archived:  # the node that saw the game end did not get this far
            self._services.background.spawn(self._archive())

    def close(self) -> None:
        self.closed = True
        self.replica.stop()
        self.umpire.stop()
        if self._upkeep:
            self._upkeep.cancel()
            self._upkeep = None

    def on_step(self, step: Step, cause: object) -> None:
        self._recent.append(step)
        if not self._live:
            return
        table = self.table
        self.audience.tell(table, step, cause)
        self.umpire.review()
        if table.setup.public and cause and (row := row_of(table)) != self._posted:
            self._post(row)
        if type(step.events[0]) is DealerChosen:
            self._renew()
        if table.game and table.game.winners:
            self._services.background.spawn(self._archive())

    def on_broken(self, code: Close) -> None:
        metrics.drops.labels("table_reloaded").inc(len(self.audience))
        self.close()
        self.audience.close(code, "the table must be loaded again: reconnect")

    async def encode_snapshot(
        self, snapshot: Snapshot, after: int | None, at: int | None, codec: Codec, bucket: Bucket
    ) -> bytes:
        """With what the viewer missed: from memory, or else from the log, off the loop if there is much."""
        if after is None or after > snapshot.seq:
            return codec.encode(snapshot)
        if after >= self._recent[0].seq:
            snapshot.missed = missed_since(self._recent, snapshot, after, at)
            return codec.encode(snapshot)
        segment = await self._log.since(after)
        bucket.charge(len(segment.rows))
        if len(segment.rows) <= CHECKPOINT_STEPS + SHORT_HISTORY:
            return encode_with_history(segment, snapshot, after, at, codec.subprotocol)
        background = self._services.background
        return await background.run_long(bucket, encode_with_history, segment, snapshot, after, at, codec.subprotocol)

    def _keep_up(self) -> None:
        """Reads the log of a quiet table, in case a ring was lost, and keeps the table from expiring."""
        if self.table.status == "finished" or self.closed:
            return
        limits, now = self._services.limits, time.monotonic()
        often = min(limits.keep_waiting_table_seconds, limits.keep_table_seconds) / 4
        if now - self.replica.confirmed_at >= POLL_SECONDS:
            self.replica.poll()
        if not self._renewed_at or now - self._renewed_at >= min(RENEW_SECONDS, often):
            self._renew()
        self._upkeep = asyncio.get_running_loop().call_later(min(POLL_SECONDS / 2, often), self._keep_up)

    def _renew(self) -> None:
        limits, self._renewed_at = self._services.limits, time.monotonic()
        self._log.keep(limits.keep_table_seconds if self.table.game else limits.keep_waiting_table_seconds)
        if self.table.setup.public:
            self._post(row_of(self.table))

    def _post(self, row: TableRow) -> None:
        self._posted = row
        self._services.lobby.post(row, self.table.seq)

    async def _archive(self) -> None:
        """Tries until it is done, as nobody may ever load this table again."""
        services = self._services
        while True:
            services.players.add_game(self.table)
            with suppress(Unavailable):
                await self._log.archive(self.table, self.replica.last_id, services.limits.keep_record_seconds)
                return
            await asyncio.sleep(1)
