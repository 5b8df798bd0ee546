"""A table on a server, as one client follows it."""

import asyncio
import copy
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from continental_client.connection import Connection
from continental_client.errors import ClientError, Closed, OutcomeUnknown
from continental_client.feed import Feed
from continental_client.table_requests import TableRequests
from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Advice, Prompt, Snapshot, Update, Waiting
from continental_protocol.mirror import Mirror
from continental_protocol.view import View


class Table(TableRequests):
    """A table that a client plays at or watches. Get one from `Client.join` or `Client.watch`.

    Iterate over it for its frames: a snapshot, then every update until the game ends. `view` and `prompt` are the
    table just after the frame that you were last given. A later snapshot replaces what came before.
    """

    def __init__(self, connection: Connection, feed: Feed, first: Snapshot, come_back: bool) -> None:
        self.id = first.table
        self.link = connection.address.for_others(connection.welcome.public_url).link(first.table)
        self._connection = connection
        self._feed = feed
        self._first: Snapshot | None = first
        self._mirror = _mirror_of(first)
        self._come_back = come_back
        self._left = False

    @classmethod
    async def enter(cls, connection: Connection, entry: cmd.Join | cmd.Watch, come_back: bool = False) -> Self:
        if entry.table in connection.followers:
            raise ClientError(f"this client is already at table {entry.table}: leave it first")
        connection.followers[entry.table] = feed = Feed(connection, entry, come_back)
        feed.enter()
        try:
            await feed.entered.wait()
        except asyncio.CancelledError:
            feed.failed(Closed("joining was cancelled"))
            raise
        first = feed.frames.get_nowait()
        assert isinstance(first, Snapshot)
        return cls(connection, feed, first, come_back)

    @property
    def view(self) -> View:
        """The table just after the frame that was read last. Do not change it."""
        return self._mirror.view

    @property
    def seat(self) -> int | None:
        """None for a watcher."""
        return self._mirror.seat

    @property
    def prompt(self) -> Prompt | None:
        """What the seat may do in that view."""
        return self._mirror.prompt

    @property
    def connected(self) -> bool:
        """Whether the table is being followed right now."""
        return self._feed.entered.is_open

    @property
    def online(self) -> list[int]:
        """The seats whose players are connected, by the server's latest word."""
        return self._feed.online

    @property
    def waiting(self) -> Waiting | None:
        """Whom a ladder or tournament table is waiting for, and until when."""
        return self._feed.waiting

    @property
    def backlog(self) -> int:
        """How many frames have arrived that you have not read."""
        return self._feed.frames.qsize() + bool(self._first)

    def seconds_until(self, deadline: int) -> float:
        """For a `deadline`, `closes_at` or `next_deal_at`, which are on the server's clock. Never negative."""
        return max(0, deadline - self._feed.now()) / 1000

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Snapshot | Update:
        if first := self._first:
            self._first = None
            return self._given(first)
        if self.view.status == "finished":
            raise StopAsyncIteration
        frame = await self._feed.frames.get()
        if frame is None:
            self._feed.frames.put_nowait(None)
            raise StopAsyncIteration if self._left else self._feed.entered.failure or Closed()
        if isinstance(frame, Snapshot):
            self._mirror = _mirror_of(frame)
        else:
            self._mirror.apply(frame)
            if self._come_back and self._timed_away(frame):
                self.come_back()
        return self._given(frame)

    def restart_frames(self) -> None:
        """Makes the next frame a snapshot of the table as it stands, for a reader that takes over from another."""
        mirror = self._mirror
        self._first = Snapshot(self.id, mirror.seq, mirror.at, copy.deepcopy(mirror.view), mirror.seat, mirror.prompt)

    async def events(self) -> AsyncIterator[ev.AnyEvent]:
        """The events of each update, without the frames around them. `view` is ahead by the rest of the update."""
        async for frame in self:
            for event in frame.events if isinstance(frame, Update) else ():
                yield event

    async def move(self, move: cmd.Move) -> bool:
        """Whether the move was made: False if its prompt had closed. An illegal one raises `Refused`.

        If a claim came too late because the card has gone, the seat's next prompt says to whom, in `lost`.
        """
        if not self._feed.prompt or move.prompt != self._feed.prompt.id:
            return False
        try:
            await self._connection.request(move, gate=self._feed.entered)
        except Refused as refusal:
            if refusal.code != Code.TOO_LATE:
                raise
            return False
        except Closed:
            if self.view.status != "finished":
                raise
            return False
        return True

    async def hint(self) -> cmd.Move:
        """What `expert` would answer to the seat's open prompt. Raises `Refused` where hints are not allowed."""
        return (await self.advice()).move

    async def advice(self) -> Advice:
        """As `hint`, with the reason: the `move`, and `why`."""
        reply = await self._connection.request(cmd.Hint(self.id), gate=self._feed.entered)
        if not isinstance(reply, Advice):
            raise ClientError(f"the server answered `hint` with `{cmd.type_of(reply)}`")
        return reply

    def come_back(self) -> None:
        """Takes the seat back from the house bot that plays it while it is away."""
        self._feed.come_back()

    async def fill_with_bots(self, level: cmd.Level | None = None) -> None:
        """Seats a house bot wherever there is room, which starts the game unless the table is hosted."""
        for seat, taken in enumerate(self.view.seats[:]):
            try:
                if not taken:  # with the seat named, a repeat can do no harm
                    await self._connection.request(cmd.AddBot(self.id, seat, level))
            except Refused as refusal:
                if refusal.code != Code.TABLE_FULL:
                    raise

    async def auto_pass(self, on: bool = True) -> bool:
        """Passes every discard for the rest of this deal, or ends that. False if the deal is over, or paused."""
        return await self._do_in_time(cmd.AutoPass, on=on, deal=self.view.deal)

    async def ready(self) -> bool:
        """Between deals, says that the next one may start. False if it is too late for that."""
        return await self._do_in_time(cmd.Ready, deal=self.view.deal)

    async def _do_in_time(self, kind: type[cmd.Command], **fields: object) -> bool:
        try:
            await self._do(kind, True, **fields)
        except Refused as refusal:
            if refusal.code != Code.TOO_LATE:
                raise
            return False
        return True

    async def leave(self) -> None:
        """Ends the frames. Unless the player has another connection at the seat, it is given up as by `give_up`."""
        is_watching = self.seat is None and self.connected
        self._stop_following()
        if self.seat is not None:
            await self._do(cmd.Leave)
        elif is_watching:
            with suppress(OutcomeUnknown):  # sent on a new connection, which does not watch, it would give up a seat
                await self._do(cmd.Leave, repeatable=False)

    async def give_up(self) -> None:
        """Ends the frames. Before the start this frees the seat; after it, a house bot plays on."""
        self._stop_following()
        await self._do(cmd.GiveUp)

    def _stop_following(self) -> None:
        self._left = True
        self._feed.failed(Closed(f"the client has left table {self.id}"))

    def _given(self, frame: Snapshot | Update) -> Snapshot | Update:
        if self.view.status == "finished":
            self._stop_following()
        return frame

    def _timed_away(self, update: Update) -> bool:
        seat = self.seat
        return seat is not None and ev.TimedOut(seat) in update.events and ev.PlayerAway(seat) in update.events


def _mirror_of(snapshot: Snapshot) -> Mirror:
    """A mirror changes the view that it is given, and the snapshot is the reader's to keep."""
    return Mirror(replace(snapshot, view=copy.deepcopy(snapshot.view)))
