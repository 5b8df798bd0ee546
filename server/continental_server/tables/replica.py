"""Keeps one table's state in step with its log. Only what Redis has confirmed is folded."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias

from continental_protocol.errors import Close, Refused
from continental_server.store.redis.client import Redis, Subscription
from continental_server.store.redis.link import Unavailable, ignore, settle
from continental_server.store.table_log import LogSegment, Row, TableLog, entry_of, order_of, stamp_of
from continental_table.entries import AnyEntry, Restart
from continental_table.table import Duplicate, Step, Table

CHECKPOINT_STEPS = 128

# What came of an append: the step that it made, None if it had nothing to do, or why it did not count.
Outcome: TypeAlias = Step | Refused | Duplicate | Unavailable | None

logger = logging.getLogger(__name__)


class ReplicaListener(Protocol):
    def on_step(self, step: Step, cause: object) -> None:
        """`cause` is what was passed to `append`, and None for an entry that was only read."""

    def on_broken(self, code: Close) -> None:
        """The state can no longer be trusted."""


def fold(table: Table, entry: AnyEntry, entry_id: bytes) -> Step | Refused | Duplicate | None:
    """An entry that lost a race, or came twice, stays in the log and changes nothing."""
    try:
        return table.apply(entry, stamp_of(entry_id))
    except (Refused, Duplicate) as refusal:
        return refusal.with_traceback(None)


class Replica:
    def __init__(self, redis: Redis, log: TableLog, table: Table, last_id: bytes, listener: ReplicaListener) -> None:
        self.table = table
        self.last_id = last_id
        self.confirmed_at = time.monotonic()
        self._redis = redis
        self._log = log
        self._listener: ReplicaListener | None = listener
        self._subscription: Subscription | None = None
        self._reads = 0  # one in flight, and perhaps one more wanted after it
        self._refused = False
        self._stood_still = False

    async def start(self, segment: LogSegment) -> None:
        self._fold_rows(segment.rows)
        if self.table.status == "finished":
            return
        self._subscription = await self._redis.subscribe(self._log.key, self)
        # Counted before subscribing, so that of two nodes that arrive together at least one finds nobody.
        self._stood_still = not segment.subscribers

    def wake(self) -> None:
        """A viewer has come."""
        if self._stood_still:
            self._stood_still = False
            self.on_outage()

    def stop(self) -> None:
        self._listener = None
        if self._subscription:
            self._redis.unsubscribe(self._log.key)
            self._subscription = None

    def now(self) -> int:
        return self._redis.now(self._log.slot)

    def append(self, entry: AnyEntry, on_outcome: Callable[[Outcome], None], cause: object = True) -> None:
        """`on_outcome` runs straight after the entry is folded, before any later entry is."""
        if self._refused:  # somebody could not move, and must not be out of time for it
            self._refused = False
            if type(entry) is not Restart:
                self.on_outage()
        subscribed = self._subscription is not None and self._subscription.confirmed
        self._log.append(entry, self.last_id, subscribed, partial(self._appended, entry, on_outcome, cause))

    async def commit(self, entry: AnyEntry, then: Callable[[], None] | None = None) -> None:
        """`append` for those who await. `then` runs at the entry's own step, unless it is refused."""

        def done(outcome: Outcome) -> None:
            if then and not isinstance(outcome, Exception):
                then()
            settle(future, outcome)

        future = asyncio.get_running_loop().create_future()
        self.append(entry, done)
        await future

    async def catch_up(self) -> None:
        """Folds all that was in the log when this was called."""
        if self.table.status != "finished":
            future = asyncio.get_running_loop().create_future()
            self._log.read_from(self.last_id, partial(self._read, self.last_id, partial(settle, future)))
            await future

    def poll(self) -> None:
        if self._reads == 0:
            self._log.read_from(self.last_id, partial(self._read, self.last_id, self._polled))
        self._reads = min(self._reads + 1, 2)

    # Pub/sub is only a doorbell: it can be lost, and can ring before the entry is on disk.

    def on_message(self, message: bytes) -> None:
        if not self._log.is_own_ring(message):
            self.poll()

    def on_resubscribed(self) -> None:
        self._log.ring()
        self.poll()

    def on_outage(self) -> None:
        if self.table.status in ("playing", "between_deals"):
            self.append(Restart(), ignore)

    def _polled(self, _: Unavailable | None) -> None:
        again, self._reads = self._reads > 1, 0
        if again and self._listener:
            self.poll()

    def _read(self, asked_id: bytes, on_done: Callable[[Unavailable | None], None], reply: Any) -> None:
        try:
            if isinstance(reply, Unavailable):
                raise reply
            self._confirm(bool(reply) and reply[0][0] == asked_id)
            self._fold_rows(reply[1:])
        except Exception as error:
            on_done(self._failure(error))
        else:
            on_done(None)

    def _appended(self, entry: AnyEntry, on_outcome: Callable[[Outcome], None], cause: object, reply: Any) -> None:
        outcome: Outcome
        try:
            if isinstance(reply, Unavailable):
                self._refused = True
                raise reply
            self._confirm(reply is not None)
            if type(reply) is list:
                self._fold_rows(reply[-2::-1])
                reply = reply[-1]
            outcome = self._fold(entry, reply, cause)
            if type(outcome) is Step and outcome.seq % CHECKPOINT_STEPS == 0:
                self._log.checkpoint(self.table, reply)
        except Exception as error:
            outcome = self._failure(error)
        on_outcome(outcome)

    def _confirm(self, found: bool) -> None:
        if not found and self.table.status == "finished":  # its log is meant to go, once it is archived
            self._log.count_archives(lambda count: self._lost() if count == 0 else None)
        elif not found:
            self._lost()
        if not (found and self._listener):
            raise Unavailable("the table must be loaded again")
        self.confirmed_at = time.monotonic()

    def _lost(self) -> None:
        if self._listener:
            logger.warning("a table's log has lost entries or expired; its connections are closed")
            self._listener.on_broken(Close.RESTART)

    def _fold_rows(self, rows: list[Row]) -> None:
        # Replies overlap when several commands were in flight, so some rows may be folded already.
        last = order_of(self.last_id)
        for row in rows:
            if order_of(row[0]) > last:
                self._fold(entry_of(row), row[0], None)

    def _fold(self, entry: AnyEntry, entry_id: bytes, cause: object) -> Outcome:
        self.last_id = entry_id
        outcome = fold(self.table, entry, entry_id)
        if type(outcome) is Step and self._listener:
            self._listener.on_step(outcome, cause)
        return outcome

    def _failure(self, error: Exception) -> Unavailable:
        """A fault at one table must not reach the connection to Redis, which all tables share."""
        if isinstance(error, Unavailable):
            return error.with_traceback(None)
        logger.error("a table failed; its connections are closed", exc_info=error)
        if self._listener:
            self._listener.on_broken(Close.INTERNAL)
        return Unavailable("the table must be loaded again")
