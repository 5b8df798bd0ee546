"""A master's clock, as well as this process can know it."""

import time
from collections import deque

STEP_SECONDS = 1
_READINGS = 8


class RemoteClock:
    """Follows another machine's clock from readings of it, and tells a step of that clock from a slow reply.

    A reading was taken at some moment between question and answer, so it bounds from both sides how far that clock is
    ahead of our monotonic one. A slow reply only widens its own bounds. A step puts them clear of all earlier ones.
    """

    def __init__(self) -> None:
        self._bounds: deque[tuple[float, float]] = deque(maxlen=_READINGS)
        self._offset = time.time() - time.monotonic()

    def now(self) -> int:
        """In milliseconds. It errs behind, so a timer set by it is not early."""
        return int((time.monotonic() + self._offset) * 1000)

    def observe(self, reading: float, asked_at: float, answered_at: float) -> float:
        """Takes in a reading, in seconds. Gives the seconds by which the clock has stepped, or 0 if it has not."""
        least, most = reading - answered_at, reading - asked_at
        step = 0.0
        if self._bounds:
            ahead, behind = least - min(bound for _, bound in self._bounds), self._offset - most
            step = ahead if ahead > STEP_SECONDS else -behind if behind > STEP_SECONDS else 0.0
        if step:
            self._bounds.clear()
        self._bounds.append((least, most))
        self._offset = max(bound for bound, _ in self._bounds)
        return step
