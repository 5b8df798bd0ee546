"""Carries out what a table's umpire decides: it sets the timer, asks the bots and submits the entries."""

import asyncio
from collections.abc import Callable
from functools import partial

from continental_protocol.errors import Code, Refused
from continental_server.runtime import faults, metrics
from continental_server.runtime.tasks import spawn
from continental_server.store.heartbeat import GONE_SECONDS
from continental_server.store.redis import Unavailable
from continental_server.tables.replica import Replica
from continental_server.tables.resources import Resources
from continental_server.tables.seat_presence import SeatPresence
from continental_server.tables.submission import Outcome, Submission
from continental_server.tables.umpire import Deadline, Duty, Umpire
from continental_table.entries import Overdue, Restart
from continental_table.table import OUTAGE_MS, Step

LATE_MS = 100
# In a surge the clocks restart no sooner after a step than this, or a table with short turns would fill its log.
SURGE_RESTART_MS = 5_000
# Longer than a node's silence can last. Past it, what that node says of a seat is stale, as after a failover.
HOLD_BACK_MS = 2 * GONE_SECONDS * 1000


class UmpireRunner:
    """Runs one table's clocks and house bots on this node, from when it is made until `stop`."""

    __slots__ = (
        "_held",
        "_origin",
        "_replica",
        "_resources",
        "_seat_presence",
        "_submit",
        "_timer",
        "_timer_due",
        "_umpire",
    )  # fmt: skip

    def __init__(
        self,
        replica: Replica,
        submit: Callable[[Submission], None],
        seat_presence: SeatPresence,
        resources: Resources,
        origin: str,
    ) -> None:
        self._replica = replica
        self._submit: Callable[[Submission], None] | None = submit
        self._seat_presence = seat_presence
        self._resources = resources
        self._origin = origin
        self._umpire = Umpire(replica.table, replica.clock.now)
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = 0
        self._held = (0, 0)  # the prompt whose timeout is held back, and since when
        self._review()

    @property
    def stalled(self) -> bool:
        return self._umpire.stalled

    def stepped(self) -> None:
        """Most steps move the next deadline later, and then the timer is left to wake early."""
        self._umpire.stepped()
        if not (self._timer and self._umpire.can_wait(self._timer_due)):
            self._review()

    def reset_timer(self) -> None:
        """For when the table's clock may have been set, so that the timer no longer fits it."""
        self._cancel_timer()
        self.stepped()

    def stop(self) -> None:
        self._submit = None
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _review(self) -> None:
        if not self._submit:
            return
        due, ask = self._umpire.plan()
        for seat in ask:
            spawn(self._ask(seat))
        if due is not None and (not self._timer or due < self._timer_due):
            self._cancel_timer()
            delay = max(0, due - self._replica.clock.now()) / 1000
            self._timer, self._timer_due = asyncio.get_running_loop().call_later(delay, self._wake), due

    async def _ask(self, seat: int) -> None:
        self._umpire.decided(seat, await self._resources.house_bots.think(self._replica.table, seat, self._origin))
        self._review()

    def _wake(self) -> None:
        self._timer = None
        for duty in self._umpire.take_due():
            if not isinstance(duty.entry, Overdue):
                self._carry_out(duty)
            elif not self._resources.surge.on:
                spawn(self._time_out(duty, duty.entry.seat))
            elif self._replica.clock.now() < (restart_at := self._replica.table.at + SURGE_RESTART_MS):
                self._umpire.postpone(duty, restart_at)
            else:
                self._carry_out(duty._replace(entry=Restart()))
        self._review()

    async def _time_out(self, duty: Duty, seat: int) -> None:
        """A player's own node times them out. If it does not, it has lost Redis or died, and they could not move.

        So another node waits until the fold will take its timeout for a sign of an outage, and restart the clocks.
        Their own node asks Redis first too, since one that can write and not hear would not have told them of a step.
        """
        table, now = self._replica.table, self._replica.clock.now()
        outage_at, prompt = table.deadline + OUTAGE_MS + LATE_MS, table.players[seat].prompt_id
        if self._held[0] != prompt:
            self._held = (prompt, now)
        try:
            waited = now >= min(outage_at, self._held[1] + HOLD_BACK_MS)
            if waited or not await self._seat_presence.is_elsewhere(seat) or self._seat_presence.is_here(seat):
                self._carry_out(duty)
                return
            self._umpire.postpone(duty, outage_at)
        except Unavailable:
            self._umpire.finished(duty)
        self._review()

    def _carry_out(self, duty: Duty) -> None:
        if self._submit:
            self._submit(Submission(duty.entry, partial(self._done, duty)))

    def _done(self, duty: Duty, outcome: Outcome) -> None:
        if isinstance(outcome, Refused) and outcome.code == Code.ILLEGAL_MOVE:
            faults.report("house_bot", outcome)
            metrics.bot_fallbacks.inc()
            self._umpire.refused(duty)
        else:
            self._umpire.finished(duty)
        if isinstance(outcome, Step) and isinstance(duty.subject, Deadline):
            metrics.timer_delay.observe((outcome.at - duty.due) / 1000)
            if outcome.at - duty.due > LATE_MS:
                metrics.late_timers.inc()
        self._review()
