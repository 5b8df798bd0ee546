"""Decides when a connection is read, and when it is given up. Nothing here does I/O or sets a timer."""

from collections.abc import Callable
from enum import Enum, auto

from continental_server.net.budgets import AddressBudget
from continental_server.runtime import metrics
from continental_server.runtime.congestion import Congestion

# A connection with a backlog has this many frames taken, and then lets the others have the loop.
TURN_FRAMES = 16
# Each frame that is refused or of no use puts its address this far in debt.
THROTTLE_SECONDS = 0.0002
# Smaller debts are not waited out, so that a lost race costs no timer.
TOLERATED_DEBT_SECONDS = TURN_FRAMES * THROTTLE_SECONDS
# After a costly command, a connection waits this many times as long as the command took, up to a most.
COSTLY_FACTOR = 4
COSTLY_MOST_SECONDS = 0.25


class State(Enum):
    """What a connection's next frame waits for."""

    READY = auto()  # nothing, or only the end of a congestion
    ANSWERING = auto()  # the reply to the command before it
    WAITING = auto()  # the connection's next turn
    CLOSED = auto()  # it will never be taken


READY, ANSWERING, WAITING, CLOSED = State


class FlowControl:
    """Lets a connection's frames through one command at a time, in fair turns, and slows a wasteful sender.

    In each turn the caller takes frames for as long as `admit` allows. If some are left, it asks `wait_for_turn`
    when to go on, and asks again after `end_command` or when a congestion ends.
    """

    __slots__ = ("_budget", "_clock", "_congestion", "_costly_seconds", "_frames_left", "_not_before", "state")

    def __init__(
        self, budget: AddressBudget, congestion: Congestion, costly_seconds: float, clock: Callable[[], float]
    ) -> None:
        self.state = READY
        self._budget = budget
        self._congestion = congestion
        self._costly_seconds = costly_seconds
        self._clock = clock
        self._frames_left = 0
        self._not_before = 0.0

    def begin_turn(self) -> None:
        self._frames_left = TURN_FRAMES
        if self.state is WAITING:
            self.state = READY

    def admit(self) -> bool:
        """Whether one more frame may be taken now. If so, it counts against this turn."""
        if self.state is not READY or self._congestion.active or not self._frames_left:
            return False
        if self._clock() < self._not_before:
            return False
        self._frames_left -= 1
        return True

    def wait_for_turn(self) -> float | None:
        """The seconds until the next turn, or None if the connection waits for something else, or waits already."""
        if self.state is not READY or self._congestion.active:
            return None
        self.state = WAITING
        return max(0.0, self._not_before - self._clock())

    def begin_command(self) -> None:
        self.state = ANSWERING

    def end_command(self) -> None:
        if self.state is ANSWERING:
            self.state = READY

    def throttle(self) -> None:
        """A frame came to nothing. All the connections of an address that send such frames share one debt."""
        now = self._clock()
        if (paid_at := self._owe(THROTTLE_SECONDS, now)) > now + TOLERATED_DEBT_SECONDS:
            self._not_before = paid_at

    def charge_time(self, began: float) -> bool:
        """The loop has worked for this connection alone since `began`. Returns whether that was costly.

        A stacked hand or a crowd of watchers can make one move cost as much as hundreds.
        """
        now = self._clock()
        if now - began <= self._costly_seconds:
            return False
        self._not_before = self._owe(min(COSTLY_FACTOR * (now - began), COSTLY_MOST_SECONDS), now)
        metrics.costly_commands.inc()
        return True

    def close(self) -> None:
        self.state = CLOSED

    def _owe(self, seconds: float, now: float) -> float:
        self._budget.throttled_until = max(self._budget.throttled_until, now) + seconds
        return self._budget.throttled_until


class Liveness(Enum):
    """How long a peer has been silent. The caller goes back to HEARD at any sign of life, and on at each check."""

    HEARD = auto()
    QUIET = auto()  # since the last check
    PINGED = auto()  # for a whole interval, so it is sent a ping
    GONE = auto()  # and it did not answer

    def after_check(self) -> "Liveness":
        return Liveness(min(self.value + 1, Liveness.GONE.value))


HEARD, QUIET, PINGED, GONE = Liveness
