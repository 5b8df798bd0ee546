"""Carries out what a table's umpire decides: it sets the timer, asks the bots and submits the entries."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Protocol

from continental_protocol.errors import Code, Refused
from continental_protocol.events import ClocksRestarted
from continental_server.runtime import faults, metrics
from continental_server.runtime.metrics import Disturbance
from continental_server.runtime.tasks import spawn
from continental_server.store.redis import Unavailable
from continental_server.tables.house_bots import HouseBots
from continental_server.tables.outages import Verdict
from continental_server.tables.replica import Replica
from continental_server.tables.submission import Outcome, Submission
from continental_server.tables.umpire import Deadline, Duty, Umpire
from continental_table.entries import Excused, Overdue
from continental_table.table import Step

LATE_MS = 100


class UmpiredRoom(Protocol):
    """What the runner needs of its room."""

    def submit(self, submission: Submission) -> None: ...

    async def judge(self, seat: int) -> Verdict: ...

    def disturb(self, reason: Disturbance) -> None: ...


class UmpireRunner:
    """Runs one table's clocks and house bots on this node, from when it is made until `stop`."""

    __slots__ = ("_house_bots", "_origin", "_replica", "_room", "_timer", "_timer_due", "_umpire")

    def __init__(self, replica: Replica, room: UmpiredRoom, house_bots: HouseBots, origin: str) -> None:
        self._replica = replica
        self._room: UmpiredRoom | None = room
        self._house_bots = house_bots
        self._origin = origin
        self._umpire = Umpire(replica.table, replica.clock.now)
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = 0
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
        self._room = None
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _review(self) -> None:
        if not self._room:
            return
        due, ask = self._umpire.plan()
        for seat in ask:
            spawn(self._ask(seat))
        if due is not None and (not self._timer or due < self._timer_due):
            self._cancel_timer()
            delay = max(0, due - self._replica.clock.now()) / 1000
            self._timer, self._timer_due = asyncio.get_running_loop().call_later(delay, self._wake), due

    async def _ask(self, seat: int) -> None:
        self._umpire.decided(seat, await self._house_bots.think(self._replica.table, seat, self._origin))
        self._review()

    def _wake(self) -> None:
        self._timer = None
        for duty in self._umpire.take_due():
            if isinstance(duty.entry, Overdue | Excused):
                spawn(self._time_out(duty, duty.entry.seat))
            else:
                self._carry_out(duty)
        self._review()

    async def _time_out(self, duty: Duty, seat: int) -> None:
        verdict = None
        with suppress(Unavailable):
            verdict = await self._room.judge(seat) if self._room else None
        if not (verdict and self._room and self._replica.table.seq == duty.seq):
            self._umpire.finished(duty)
        elif verdict.wait_until:
            self._umpire.postpone(duty, verdict.wait_until)
        elif verdict.disturbance:
            self._room.disturb(verdict.disturbance)
            self._umpire.finished(duty)
        else:
            self._carry_out(duty)
        self._review()

    def _carry_out(self, duty: Duty) -> None:
        if self._room:
            self._room.submit(Submission(duty.entry, partial(self._done, duty), only_next=type(duty.entry) is Excused))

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
            if type(outcome.events[0]) is ClocksRestarted:
                metrics.clock_restarts.labels("late").inc()
        self._review()
