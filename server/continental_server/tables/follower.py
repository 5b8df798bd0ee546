"""Keeps a replica in step with its log in Redis."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from continental_protocol.errors import Close
from continental_server.runtime import faults
from continental_server.runtime.metrics import Disturbance
from continental_server.runtime.tasks import spawn
from continental_server.store.redis import ChannelListener, ChannelSubscription, Link, Redis, Unavailable, settle
from continental_server.store.rows import EntryId, Row
from continental_server.store.table_log import (
    APPENDED,
    NODE,
    NOTICE,
    OWN_APPEND,
    PRESENCE_CHANGED,
    TableLog,
    appended_in,
)
from continental_server.tables.replica import Replica
from continental_server.tables.submission import Outcome, Overtaken, Submission
from continental_table.formats.log import UnknownFormat
from continental_table.table import Step

CHECKPOINT_STEPS = 128
# A table that has been quiet for this long is read. A node with many rooms waits longer, to keep to a rate.
QUIET_SECONDS, MOST_QUIET_SECONDS, QUIET_READS_PER_SECOND = 4.5, 30, 200

logger = logging.getLogger(__name__)


class MustReload(Unavailable):
    """The node's copy of the table is no longer of use, and the next visit loads another."""

    def __init__(self) -> None:
        super().__init__("the table must be loaded again")


class LogListener(Protocol):
    """What a follower needs of its room."""

    def on_step(self, step: Step, cause: Submission | None) -> None: ...

    def on_notice(self, notice: bytes | None) -> None: ...

    def on_resubscribed(self) -> None: ...

    def on_outage(self, reason: Disturbance) -> None: ...

    def abandon(self, code: Close) -> None: ...


class LogFollower(ChannelListener):
    """Appends a room's entries, reads those of other nodes, and hands the room each step once and in order.

    A notification can be lost, or come before its entry is on disk. So the entry that it brings is folded
    only if it is the next one, and once a later reply of the same Redis has come. Otherwise the log is read.
    """

    __slots__ = ("_confirmed_at", "_log", "_reads", "_redis", "_replica", "_room", "_subscription")

    def __init__(self, redis: Redis, log: TableLog, replica: Replica, room: LogListener) -> None:
        self._redis = redis
        self._log = log
        self._replica = replica
        self._room: LogListener | None = room
        self._subscription: ChannelSubscription | None = None
        self._confirmed_at = time.monotonic()
        self._reads = 0  # one in flight, and perhaps one more wanted after it

    async def subscribe(self) -> None:
        self._subscription = await self._redis.subscribe(self._log.key, self)

    def stop(self) -> None:
        self._room = None
        if self._subscription:
            self._redis.unsubscribe(self._log.key)
            self._subscription = None

    def append(self, submission: Submission) -> None:
        replica, subscribed = self._replica, self._subscription is not None and self._subscription.confirmed
        on_reply = partial(self._appended, submission, replica.last_id)
        self._log.append(
            submission.entry, replica.last_id, subscribed, replica.clock.stamp(), on_reply, submission.only_next
        )

    async def catch_up(self) -> None:
        """Folds all that was in the log when this was called."""
        future = asyncio.get_running_loop().create_future()
        self._read(partial(settle, future))
        await future

    async def still_stands(self) -> bool:
        return await self._log.holds(self._replica.last_id)

    def read_if_quiet(self, rooms: int) -> None:
        """In case a notification was lost unnoticed. `rooms` is how many on this node do the same."""
        quiet = time.monotonic() - self._confirmed_at
        if quiet >= QUIET_SECONDS and quiet >= min(rooms / QUIET_READS_PER_SECOND, MOST_QUIET_SECONDS):
            self._poll()

    def save_checkpoint(self) -> None:
        self._log.save_checkpoint(self._replica.table, self._replica.last_id)

    # What the subscription tells.

    def on_message(self, message: bytes, witness: Link | None) -> None:
        kind = message[:1]
        if kind not in (PRESENCE_CHANGED, NOTICE):
            if message.startswith((OWN_APPEND, NODE)):
                return
            if kind == APPENDED and witness:
                witness.after_sync(partial(self._was_synced, message))
            else:
                self._poll()
        elif self._room and not message.startswith(NODE, 1):
            try:
                self._room.on_notice(message[1 + len(NODE) :] if kind == NOTICE else None)
            except Exception as error:
                self._failure(error)

    def on_resubscribed(self) -> None:
        self._log.notify()
        self._poll()
        if self._room:
            self._room.on_resubscribed()

    def on_outage(self, reason: Disturbance) -> None:
        if self._room:
            self._room.on_outage(reason)

    # Replies. A fault at one table must not reach the connection to Redis, which all tables share.

    def _appended(self, submission: Submission, after: EntryId, reply: Any) -> None:
        outcome: Outcome
        try:
            outcome = self._fold_appended(submission, after, reply)
        except Exception as error:
            outcome = self._failure(error)
        try:
            submission.on_outcome(outcome)
        except Exception as error:
            self._failure(error)

    def _fold_appended(self, submission: Submission, after: EntryId, reply: Any) -> Outcome:
        if isinstance(reply, Unavailable):
            self.on_outage("write_failed")
            return reply
        if reply == 0:
            return Overtaken("another entry came first")
        room = self._confirm(reply is not None)
        if type(reply) is list:
            self._fold_rows(room, after, reply[-2::-1])
            reply = reply[-1]
        outcome = self._replica.fold(submission.entry, reply)
        if type(outcome) is Step:
            room.on_step(outcome, submission)
            if outcome.seq % CHECKPOINT_STEPS == 0:
                self.save_checkpoint()
        return outcome

    def _poll(self) -> None:
        if self._reads == 0:
            self._read(self._polled)
        self._reads = min(self._reads + 1, 2)

    def _polled(self, _: Unavailable | None) -> None:
        again, self._reads = self._reads > 1, 0
        if again and self._room:
            self._poll()

    def _read(self, on_done: Callable[[Unavailable | None], None]) -> None:
        last_id = self._replica.last_id
        self._log.read_from(last_id, partial(self._was_read, last_id, on_done))

    def _was_read(self, asked_id: EntryId, on_done: Callable[[Unavailable | None], None], reply: Any) -> None:
        try:
            if isinstance(reply, Unavailable):
                raise reply
            room = self._confirm(bool(reply) and reply[0][0] == asked_id)
            self._fold_rows(room, asked_id, reply[1:])
        except Exception as error:
            on_done(self._failure(error))
        else:
            on_done(None)

    def _was_synced(self, notification: bytes, reply: Any) -> None:
        try:
            after, row = appended_in(notification)
            if after == self._replica.last_id and not isinstance(reply, Unavailable):
                self._fold_rows(self._confirm(found=True), after, [row])
            elif self._room:
                self._poll()
        except Exception as error:
            self._failure(error)

    def _fold_rows(self, room: LogListener, after: EntryId, rows: list[Row]) -> None:
        for step in self._replica.fold_rows(after, rows):
            room.on_step(step, None)

    def _confirm(self, found: bool) -> LogListener:
        """`found` is whether the log still has the replica's last entry."""
        if not found and self._replica.table.status == "finished":
            spawn(self._check_ending())
        elif not found:
            self._lost()
        if not (found and self._room):
            raise MustReload
        self._confirmed_at = time.monotonic()
        return self._room

    async def _check_ending(self) -> None:
        """A finished game's stream is meant to go, but only once it is packed."""
        if not (await self._log.probe()).packed:
            self._lost()

    def _lost(self) -> None:
        if self._room:
            logger.warning("a table's log has lost entries or left Redis; its connections are closed")
            self._room.abandon(Close.RESTART)

    def _failure(self, error: Exception) -> Unavailable:
        if isinstance(error, Unavailable):
            return error.with_traceback(None)
        if newer := isinstance(error, UnknownFormat):
            logger.warning("a table has an entry of a later release; its connections are sent to other nodes")
        else:
            faults.report("table", error)
        if self._room:
            self._room.abandon(Close.RESTART if newer else Close.INTERNAL)
        return MustReload()
