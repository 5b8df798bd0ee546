"""Judges whether a peer keeps up with what it is sent. Nothing here does I/O or sets a timer."""


class Congestion:
    """The time during which a socket's buffer is over its high mark, and what the peer reads meanwhile.

    The caller says when it begins and ends, and in between calls `is_read` at intervals. What was waiting when it
    began is not held to the limit, so one long reply always fits.
    """

    __slots__ = ("_added", "_limit", "_unsent", "active")

    def __init__(self, limit: float) -> None:
        self.active = False
        self._limit = limit
        self._added = 0
        self._unsent = 0  # what the buffer would hold if the peer had read nothing since the last check

    def begin(self, unsent: int) -> None:
        self.active, self._added, self._unsent = True, 0, unsent

    def end(self) -> None:
        self.active = False

    def add(self, size: int) -> bool:
        """For each write while it is active. Returns whether that is within the limit."""
        self._added += size
        self._unsent += size
        return self._added <= self._limit

    def is_read(self, unsent: int) -> bool:
        """A slow reader may take its time, as long as it takes something between one check and the next."""
        before, self._unsent = self._unsent, unsent
        return unsent < before
