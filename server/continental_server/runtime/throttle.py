"""Keeps a warning that can come a thousand times a second from filling the log."""

import time
from collections.abc import Hashable


class Throttle:
    """Lets each subject through once a minute, and only so many subjects."""

    def __init__(self, most: int = 20, seconds: float = 60) -> None:
        self._most = most
        self._seconds = seconds
        self._seen: set[Hashable] = set()
        self._ends_at = 0.0

    def allows(self, subject: Hashable) -> bool:
        if (now := time.monotonic()) >= self._ends_at:
            self._seen, self._ends_at = set(), now + self._seconds
        if subject in self._seen or len(self._seen) >= self._most:
            return False
        self._seen.add(subject)
        return True
