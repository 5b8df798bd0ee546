"""A table as it runs on one node."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from continental_protocol import events as ev
from continental_protocol.codecs import Codec
from continental_protocol.errors import Close
from continental_protocol.frames import Snapshot
from continental_server.runtime import metering, metrics
from continental_server.runtime.metrics import Disturbance
from continental_server.runtime.tasks import spawn
from continental_server.store.jobs import JobKind
from continental_server.store.redis import Unavailable, settle
from continental_server.store.table_store import StoredTable
from continental_server.tables.audience import Audience
from continental_server.tables.follower import CHECKPOINT_STEPS, LogFollower, MustReload
from continental_server.tables.history import encode_with_history, missed_since
from continental_server.tables.lobby_listing import LobbyListing
from continental_server.tables.notices import Notices
from continental_server.tables.outages import OutagePolicy, Verdict
from continental_server.tables.replica import Replica, refold
from continental_server.tables.resources import Resources
from continental_server.tables.seat_presence import SeatPresence
from continental_server.tables.sizes import usual_entries
from continental_server.tables.submission import Outcome, Overtaken, Submission
from continental_server.tables.umpire import is_played
from continental_server.tables.umpire_runner import UmpireRunner
from continental_server.tables.viewer import Viewer
from continental_table.contests import tournament_of
from continental_table.entries import AnyEntry
from continental_table.table import Step

RECENT_STEPS = 16
# A node that has been without Redis for this long sends its players to another.
CUT_OFF_SECONDS = 10
# Enough for a whole table to sit down at once. In a game that moves faster, a rare wrong decision beats none.
DECISION_TRIES = 12

# A step with one of these can change who sits where, the public row, or whether the game waits.
_SEATING = {
    ev.PlayerJoined, ev.PlayerLeft, ev.PlayerAway, ev.PlayerBack, ev.PlayerRemoved, ev.PlayerRenamed, ev.HostChanged,
    ev.TableChanged, ev.ReservationEnded, ev.DealerChosen,
}  # fmt: skip


class Room:
    """Holds a table open while it has a viewer here, or is unattended: marked to run with nobody watching.

    It runs the clocks and house bots of an unattended table, of a game between house bots, and for its own players.

    Callers `attach` and `detach` viewers, `submit` entries, and `drain` the room before the node stops. They may read
    `table`, and never change it. The methods named `on_` are for the room's own parts.
    """

    def __init__(self, resources: Resources, stored: StoredTable, on_unused: Callable[[], None]) -> None:
        """`on_unused` is called when nothing in the room itself needs it to stay open."""
        redis, log, probe = resources.storage.redis, stored.log, stored.probe
        self.table, steps = refold(log.table_id, stored.segment)
        self.closed = False
        self._resources = resources
        self._log = log
        self._origin = probe.origin
        self._unattended = probe.unattended
        self._on_unused: Callable[[], None] | None = on_unused
        self._replica = Replica(self.table, stored.last_id, probe.entries, partial(redis.now, log.slot))
        self._usual_entries = usual_entries(self.table.setup.rules)
        self._follower = LogFollower(redis, log, self._replica, self)
        self._audience = Audience()
        self._seat_presence = SeatPresence(
            resources.storage.presence,
            log,
            partial(self.disturb, "node_silent"),
            self._on_presence,
            bool(self.table.setup.contest),
        )
        self.notices = Notices(self.table, self._audience, self._seat_presence, log)
        self._recent = deque(steps, maxlen=RECENT_STEPS)
        self._umpire_runner: UmpireRunner | None = None
        self._listing: LobbyListing | None = None
        self._outages = OutagePolicy(self.table, self._replica.clock.now, resources.surge)
        if not probe.subscribers:  # counted before subscribing, so of two nodes that arrive together one finds nobody
            self._outages.disturbed("standstill")
        self._draining = False

    async def open(self) -> None:
        if self.table.status != "finished":
            self._listing = LobbyListing(self._resources, self.table, self._origin)
        await self._follower.subscribe()
        with suppress(Unavailable):
            await self._seat_presence.synchronise()
        if self._listing:
            self._resources.room_timers.add(self._check_regularly)
        self._review()

    def close(self) -> None:
        self.closed, self._on_unused = True, None
        self._follower.stop()
        self._seat_presence.close()
        self._stand_still()
        self._stop_regular_checks()

    @property
    def in_use(self) -> bool:
        return bool(self._audience) or (self._unattended and self.table.status != "finished" and not self.closed)

    @property
    def overlong(self) -> bool:
        """Whether the log has grown past what the table's creator was charged for."""
        return self._replica.length > self._usual_entries

    def viewers(self, seat: int | None) -> int:
        """How many connections to this node are at a seat, or with none, watching."""
        return self._audience.count(seat)

    def attach(self, viewer: Viewer) -> None:
        """The viewer gets every step from now on."""
        if viewer.seat is not None and self.table.game and not self.table.game.winners:
            self._resources.surge.note_return(viewer.player)
        self._audience.add(viewer)
        self._review(viewer)

    def detach(self, viewer: Viewer) -> None:
        self._audience.remove(viewer)
        self._review()
        self._close_if_unused()

    def submit(self, submission: Submission) -> None:
        """Appends the entry. Its step is told to the viewers only when Redis has stored it."""
        if self._outages.owed:
            self._restart_if_owed()
        self._follower.append(submission)

    async def commit(self, entry: AnyEntry, then: Callable[[], None] | None = None, only_next: bool = False) -> None:
        """`submit` for those who await. `then` runs at the entry's own step, unless it is refused."""

        def done(outcome: Outcome) -> None:
            settle(future, outcome)
            if then and not isinstance(outcome, Exception):
                then()

        future = asyncio.get_running_loop().create_future()
        self.submit(Submission(entry, done, only_next=only_next))
        await future

    async def decide(self, entry_now: Callable[[], AnyEntry | None], then: Callable[[], None] | None = None) -> None:
        """Commits an entry that depends on the table as it stands, such as a name that no other seat has.

        `entry_now` is asked again if another entry gets in first. It gives None if there is nothing to do.
        """
        for tries_left in reversed(range(DECISION_TRIES)):
            try:
                if entry := entry_now():
                    await self.commit(entry, then, only_next=bool(tries_left) or not self.table.game)
                return
            except Overtaken:
                if not tries_left:
                    raise
                await self.catch_up()

    async def catch_up(self) -> None:
        """Folds all that was in the log when this was called."""
        if self.table.status != "finished":
            await self._follower.catch_up()
        elif self.in_use and not await self._follower.still_stands():  # it reads no log, so it could miss an erasure
            self.abandon(Close.RESTART)
            raise MustReload

    async def drain(self) -> None:
        """Before this node's players are told to reconnect: gives them fresh clocks, and a table that loads quickly."""
        self._draining = True
        self._stand_still()
        if self.closed or not self._audience.seats:
            return
        if self.table.status == "playing" and self._seat_presence.leads:
            self._follower.save_checkpoint()
        if entry := self._outages.parting_restart(self._seat_presence.whereabouts, self._recent[-1]):
            metrics.clock_restarts.labels("node_stopping").inc()
            await self.commit(entry)

    def disturb(self, reason: Disturbance) -> None:
        """Somebody may have been unable to play."""
        self._outages.disturbed(reason)
        self._restart_if_owed()

    def abandon(self, code: Close, why: str = "table_reloaded") -> None:
        """Closes the room and its viewers' connections, since it can no longer tell them the truth."""
        on_unused = self._on_unused
        metrics.drops.labels(why).inc(len(self._audience))
        self.close()
        self._audience.close(code, "the table must be loaded again: reconnect")
        if on_unused:
            on_unused()

    def abandon_if_cut_off(self) -> None:
        if self._listing and self._resources.storage.redis.down_for(self._log.slot) >= CUT_OFF_SECONDS:
            self.abandon(Close.RESTART, "cut_off")

    async def encode_snapshot(self, snapshot: Snapshot, after: int | None, at: int | None, codec: Codec) -> bytes:
        """With what the viewer missed: from memory, or else from the log, off the loop if there is much."""
        if after is None or after > snapshot.seq:
            return codec.encode(snapshot)
        if after >= self._recent[0].seq:
            snapshot.missed = missed_since(self._recent, snapshot, after, at)
            return codec.encode(snapshot)
        metering.read(expected := snapshot.seq - after)  # now, or many who ask at once would all get through
        segment = await self._resources.storage.tables.since(self._log, after)
        metering.read(len(segment.rows) - expected)
        arguments = (segment, snapshot, after, at, codec.subprotocol)
        if len(segment.rows) <= 2 * CHECKPOINT_STEPS:
            return encode_with_history(*arguments)
        return await self._resources.pool.run_long(encode_with_history, *arguments)

    def on_step(self, step: Step, cause: Submission | None) -> None:
        """`cause` is None for an entry that another node appended."""
        table = self.table
        self._recent.append(step)
        self._audience.tell(table, step, cause)
        if not (cause or self._umpire_runner):  # another node runs the table
            self._outages.owed = None
        if not _SEATING.isdisjoint(map(type, step.events)):
            self._usual_entries = usual_entries(table.setup.rules)
            self._audience.reseat(table)
            if step.needs_snapshot:
                self._audience.tell_afresh(table)
            self._review()
        elif table.setup.contest and type(step.events[0]) in (ev.ClocksRestarted, ev.GameEnded):
            self._review()
        elif cause and table.setup.public:
            self._post_row()
        if self._umpire_runner:
            self._umpire_runner.stepped()
        if table.game and table.game.winners:
            self._stop_regular_checks()
            self._resources.settler.game_ended(table, self._replica.last_id, ended_here=cause is not None)
            self._close_if_unused()

    def on_notice(self, notice: bytes | None) -> None:
        """Another node has a frame for the viewers, or with None, other seats connected than it had."""
        if notice:
            self.notices.hear(notice)
        else:
            self._seat_presence.refresh()

    def on_resubscribed(self) -> None:
        self._seat_presence.repeat()

    def on_outage(self, reason: Disturbance) -> None:
        if reason == "write_failed":  # the restart would fail too, so it waits for the next entry
            self._outages.disturbed(reason)
            return
        self.disturb(reason)
        self._seat_presence.repeat()
        if self._umpire_runner:
            self._umpire_runner.reset_timer()

    async def judge(self, seat: int) -> Verdict:
        """Asks Redis first, since a node that can write and not hear would not have told its player of a step."""
        presence = self._seat_presence
        await self._resources.storage.redis.check(self._log.slot)
        is_elsewhere = not presence.is_here(seat) and await presence.is_elsewhere(seat) and not presence.is_here(seat)
        return self._outages.judge(seat, is_elsewhere)

    def _on_presence(self) -> None:
        self.notices.tell_presence()
        self._restart_if_owed()

    def _restart_if_owed(self) -> None:
        """Only a node that runs the clocks has any to make good."""
        if not (self._umpire_runner and (self._outages.owed or self.table.setup.contest)):
            return
        if restart := self._outages.take_restart(self._seat_presence.whereabouts):
            reason, entry = restart
            if reason:
                metrics.clock_restarts.labels(reason).inc()
            self._follower.append(Submission(entry, self._restart_ended))

    def _restart_ended(self, outcome: Outcome) -> None:
        self._outages.restart_ended(failed=isinstance(outcome, Unavailable))
        if isinstance(outcome, Step):
            self._restart_if_owed()
            if tournament_of(self.table.setup.contest):  # so that the standings soon show whom it waits for
                spawn(self._resources.storage.jobs.bring_forward(self.table.id, JobKind.MATCH))

    def _review(self, newcomer: Viewer | None = None) -> None:
        """After any change in who is here, or in who sits where."""
        if self.closed:
            return
        table = self.table
        self.notices.tell_presence(newcomer)
        if table.setup.contest:
            self.notices.tell_waiting(newcomer)
        self._post_row()
        wanted = self._unattended or (self._audience and is_played(table, self._audience.seats))
        if not wanted or self._draining or table.status == "finished":
            self._stand_still()
            return
        if not self._umpire_runner:
            if table.has_players and not (self._unattended or self._seat_presence.elsewhere):
                self._outages.disturbed("standstill")
            self._umpire_runner = UmpireRunner(self._replica, self, self._resources.house_bots, self._origin)
        self._restart_if_owed()

    def _post_row(self) -> None:
        """Until a player sits down, a table's creator can keep it listed by watching."""
        table, audience = self.table, self._audience
        if self._listing:
            shown = table.setup.public and not table.has_players and audience.is_watching(table.setup.creator)
            self._listing.post_row(attended=shown or bool(audience.seats))

    def _stand_still(self) -> None:
        if self._umpire_runner:
            self._umpire_runner.stop()
            self._umpire_runner = None

    def _close_if_unused(self) -> None:
        if not self.in_use:
            self._stand_still()
            if self._on_unused:
                self._on_unused()

    def _check_regularly(self) -> None:
        self._restart_if_owed()
        self._follower.read_if_quiet(rooms=len(self._resources.room_timers))
        if self.table.setup.public:
            self._post_row()
        if self._listing:
            leads = self._seat_presence.leads
            if leads:
                self._resources.leases.renew(self.table.id)
            self._listing.count(stalled=leads and self._umpire_runner is not None and self._umpire_runner.stalled)

    def _stop_regular_checks(self) -> None:
        if self._listing:
            self._listing.close()
        self._resources.room_timers.remove(self._check_regularly)
        self._listing = None
