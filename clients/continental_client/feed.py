"""Keeps a client at a table through lost connections."""

import asyncio
import math
import time

from msgspec.structs import replace

from continental_client.connection import Connection
from continental_client.errors import ClientError
from continental_client.waiting import Gate
from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol.errors import Refused
from continental_protocol.frames import AnyFrame, Presence, Prompt, Snapshot, Update, Waiting


class Feed:
    """Queues a table's frames, each step once and in order, across any number of reconnections."""

    def __init__(self, connection: Connection, entry: cmd.Join | cmd.Watch, come_back: bool) -> None:
        """With `come_back`, each reconnection takes the seat back from a house bot."""
        self.frames: asyncio.Queue[Snapshot | Update | None] = asyncio.Queue()  # None follows a failure
        self.entered = Gate()
        self.prompt: Prompt | None = None  # the newest, which the reader may not have reached
        self.online: list[int] = []
        self.waiting: Waiting | None = None
        self._connection = connection
        self._always_come_back = self._come_back = come_back
        self._entry = entry
        self._last: Snapshot | Update | None = None
        self._seat: int | None = None
        self._entering: asyncio.Task[None] | None = None
        self._least_clock_offset = -math.inf

    def now(self) -> int:
        """The table's time. If the server's clock is set back, that runs on from the table's last step."""
        return round(max(self._connection.now(), time.monotonic() * 1000 + self._least_clock_offset))

    def enter(self) -> None:
        """Joins or watches, the first time or again. Moves wait until that is done."""
        self.entered.shut()
        if self._entering:
            self._entering.cancel()
        self._entering = asyncio.create_task(self._enter())

    def come_back(self) -> None:
        self._come_back = True
        self.enter()

    def hear(self, frame: AnyFrame) -> None:
        if isinstance(frame, Presence):
            self.online = frame.online
        elif isinstance(frame, Waiting):
            self.waiting = frame if frame.seats else None

    def receive(self, frame: Snapshot | Update) -> None:
        last = self._last
        self._least_clock_offset = max(self._least_clock_offset, frame.at - time.monotonic() * 1000)
        if isinstance(frame, Snapshot):
            self._catch_up(frame)
        elif last and frame.seq == last.seq + 1:
            self._queue(frame)
        elif last and frame.seq > last.seq and self.entered.is_open:
            self.enter()

    def failed(self, failure: Exception) -> None:
        if self.entered.failure:
            return
        del self._connection.followers[self._entry.table]
        self.entered.fail(failure)
        self.frames.put_nowait(None)
        if self._entering:
            self._entering.cancel()

    async def _enter(self) -> None:
        try:
            await self._connection.request(self._entry_now)
            self._come_back = self._always_come_back
        except (Refused, ClientError) as failure:
            self.failed(failure)

    def _entry_now(self) -> cmd.Join | cmd.Watch:
        if not self._last:
            return self._entry
        entry = cmd.Watch(self._entry.table) if self._seat is None else self._entry
        if isinstance(entry, cmd.Join) and not self._come_back:
            entry = replace(entry, rejoin=True)
        return replace(entry, after=self._last.seq, at=self._last.at)

    def _catch_up(self, snapshot: Snapshot) -> None:
        if self._last and snapshot.missed is not None:
            for update in snapshot.missed:
                if update.seq > self._last.seq:
                    changed = update.seq == snapshot.seq and snapshot.prompt != self.prompt
                    self._queue(replace(update, prompt=snapshot.prompt) if changed else update)
        else:
            self._seat, self.prompt = snapshot.seat, None
            self._queue(snapshot)
        self.entered.open()

    def _queue(self, frame: Snapshot | Update) -> None:
        self._last, self.prompt = frame, frame.prompt or self.prompt
        if isinstance(frame, Update) and self._seat is not None and ev.PlayerLeft(self._seat) in frame.events:
            self._seat = None  # given up on another connection, and not to be taken again by a reconnect
        self.frames.put_nowait(frame)
