"""Tells when a crowd is coming back to a node that has just started."""

import time
from collections import deque
from collections.abc import Callable

# A surge is on while this many players have come back within so many seconds.
RETURNS, SECONDS = 300, 30
# Later, a surge would more likely be staged, to hold up other people's games.
YOUTH_SECONDS = 600


class ReconnectSurge:
    """After a restart, a large crowd can take longer to get back in than a turn lasts.

    While the surge is `on`, a turn that runs out starts afresh, and the sweeper leaves the processor to the crowd.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._young_until = clock() + YOUTH_SECONDS
        self._back: set[str] = set()
        self._returned_at = deque[float](maxlen=RETURNS)

    @property
    def on(self) -> bool:
        return len(self._returned_at) == RETURNS and self._clock() - self._returned_at[0] < SECONDS

    def note_return(self, player: str) -> None:
        """The player has connected to their seat in a game that is under way. Only their first time counts."""
        if (now := self._clock()) >= self._young_until:
            self._back.clear()
        elif player not in self._back:
            self._back.add(player)
            self._returned_at.append(now)
