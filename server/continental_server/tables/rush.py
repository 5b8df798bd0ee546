"""Tells when a crowd is coming back to a node that has just started."""

import time
from collections import OrderedDict
from collections.abc import Callable

# A rush is on while this many different seats have come back within so many seconds.
RETURNS, SECONDS = 300, 30
# Later, a rush would more likely be staged, to hold up other people's games.
YOUTH_SECONDS = 600


class Rush:
    """After a restart, a large crowd can take longer to get back in than a turn lasts.

    While the rush is `on`, a turn that runs out starts afresh, and the sweeper leaves the processor to the crowd.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._young_until = clock() + YOUTH_SECONDS
        self._returns = OrderedDict[tuple[str, int], float]()  # the latest, oldest first

    @property
    def on(self) -> bool:
        return len(self._returns) == RETURNS and self._clock() - next(iter(self._returns.values())) < SECONDS

    def note_return(self, table_id: str, seat: int) -> None:
        """A player has connected to their seat in a game that is under way."""
        if (now := self._clock()) < self._young_until:
            self._returns[table_id, seat] = now
            self._returns.move_to_end((table_id, seat))
            if len(self._returns) > RETURNS:
                self._returns.popitem(last=False)
