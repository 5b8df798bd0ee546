"""Who is connected to a table, on this node and on the others."""

import asyncio
from collections.abc import Callable

from continental_server.runtime.tasks import spawn
from continental_server.store.presence import SILENT_SECONDS, Presence
from continental_server.store.redis import Unavailable
from continental_server.store.table_log import TableLog

RETRY_SECONDS = 1


class RollCall:
    """Keeps Redis told of the seats that are connected here, with one write at a time."""

    __slots__ = ("_announced", "_announcing", "_checked", "_here", "_log", "_on_rescue", "_presence")

    def __init__(self, presence: Presence, log: TableLog, on_rescue: Callable[[], None]) -> None:
        """`on_rescue` is called when a player has come over from a node that fell silent, where they could not move."""
        self._presence = presence
        self._log = log
        self._on_rescue: Callable[[], None] | None = on_rescue
        self._here = frozenset[int]()
        self._announced: frozenset[int] | None = self._here
        self._announcing = False
        self._checked = self._here  # the seats that have been looked for at silent nodes since they came

    def is_here(self, seat: int) -> bool:
        """A player who has only just come is not yet, since the clocks may have to restart for them."""
        return seat in self._checked

    async def is_elsewhere(self, seat: int) -> bool:
        """Whether the seat is connected to another node, or was when that node was lately heard from."""
        return any(seat in remote.seats for remote in await self._presence.elsewhere(self._log))

    def update(self, seats: frozenset[int]) -> None:
        if seats != self._here:
            self._presence.note(self._log, seats)
        self._here, self._checked = seats, self._checked & seats
        if seats != self._announced and not self._announcing:
            self._announcing = True
            spawn(self._announce())

    def repeat(self) -> None:
        """For when Redis may have lost what it was told."""
        if self._here:
            self._announced = None
            self.update(self._here)

    def close(self) -> None:
        self._on_rescue = None
        self.update(frozenset())

    async def _announce(self) -> None:
        while not self._here == self._announced == self._checked:
            seats = self._announced = self._here
            try:
                for remote in await self._presence.announce(self._log):
                    if remote.silent_seconds > SILENT_SECONDS and remote.seats & seats and self._on_rescue:
                        self._on_rescue()
                        await self._presence.disown(self._log, remote, seats)
                self._checked = seats & self._here
            except Unavailable:
                self._announced = None
                await asyncio.sleep(RETRY_SECONDS)
        self._announcing = False
