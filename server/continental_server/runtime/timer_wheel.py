"""Regular visits to thousands of rooms or connections, without a timer for each."""

import asyncio
import time
from collections.abc import Callable

from continental_server.runtime import faults

TURN_SECONDS = 0.02


class TimerWheel:
    """Calls each of its members every `seconds`, from when it is added until it is removed.

    Those that were added within the same `TURN_SECONDS` of a round share a turn. So they wake the loop once and share
    a write to Redis, and no turn holds the loop for long. A first call can come that much early.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._turns: dict[int, set[Callable[[], None]]] = {}
        self._turn_of: dict[Callable[[], None], set[Callable[[], None]]] = {}

    def __len__(self) -> int:
        return len(self._turn_of)

    def add(self, member: Callable[[], None]) -> None:
        now = time.monotonic()
        number, past = divmod(now % self._seconds, TURN_SECONDS)
        if (turn := self._turns.get(int(number))) is None:
            turn = self._turns[int(number)] = set()
            self._schedule(int(number), now - past)
        turn.add(member)
        self._turn_of[member] = turn

    def remove(self, member: Callable[[], None]) -> None:
        """Does nothing if it is no member."""
        if turn := self._turn_of.pop(member, None):
            turn.remove(member)

    def _schedule(self, number: int, last_due: float) -> None:
        """A turn keeps its place in the round, or those that a stall had made late would stay together."""
        now = time.monotonic()
        due = last_due + self._seconds * max(1, (now - last_due) // self._seconds + 1)
        asyncio.get_running_loop().call_later(due - now, self._take_turn, number, due)

    def _take_turn(self, number: int, due: float) -> None:
        turn = self._turns[number]
        for member in list(turn):
            try:
                if member in turn:
                    member()
            except Exception as error:
                faults.report("background", error)
        if turn:
            self._schedule(number, due)
        else:
            del self._turns[number]
