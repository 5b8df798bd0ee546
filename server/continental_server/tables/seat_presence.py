"""Who is connected to a table, on this node and on the others."""

import asyncio
from collections.abc import Callable

from continental_server.runtime.tasks import spawn
from continental_server.store.presence import PresenceStore, RemoteSeats
from continental_server.store.redis import Unavailable, settle
from continental_server.store.table_log import TableLog
from continental_server.tables.outages import Whereabouts

RETRY_SECONDS = 1


class SeatPresence:
    """Keeps Redis told of the seats that are connected here, and knows the others. It has one request out at a time."""

    __slots__ = (
        "_announced",
        "_announcing",
        "_checked",
        "_here",
        "_is_contest",
        "_log",
        "_on_change",
        "_on_rescue",
        "_presence",
        "_stale",
        "_stranded",
        "_waiters",
        "_well",
        "elsewhere",
    )  # fmt: skip

    def __init__(
        self,
        presence: PresenceStore,
        log: TableLog,
        on_rescue: Callable[[], None],
        on_change: Callable[[], None] | None = None,
        is_contest: bool = False,
    ) -> None:
        """`on_rescue` is called when a player has come over from a node that fell silent, where they could not move.

        `on_change` is called when `elsewhere`, the seats that are connected to other nodes, may have changed.
        """
        self.elsewhere = frozenset[int]()
        self._presence = presence
        self._log = log
        self._is_contest = is_contest
        self._on_rescue: Callable[[], None] | None = on_rescue
        self._on_change = on_change
        self._here = frozenset[int]()
        self._announced: frozenset[int] | None = self._here
        self._announcing = False
        self._checked = self._here  # the seats that have been looked for at silent nodes since they came
        self._stale = False
        self._well = self._stranded = self._here  # the seats at other nodes, by whether those are silent
        self._waiters: list[asyncio.Future[None]] = []

    @property
    def leads(self) -> bool:
        """Whether to do here what any one node can do for the table. That falls to the node of the lowest seat."""
        return not self.elsewhere or (bool(self._here) and min(self._here) <= min(self.elsewhere))

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self._checked, self._well, self._stranded)

    def is_here(self, seat: int) -> bool:
        """A player who has only just come is not yet, since the clocks may have to restart for them."""
        return seat in self._checked

    async def is_elsewhere(self, seat: int) -> bool:
        """Whether the seat is connected to another node, or may be stuck at one that has fallen silent."""
        remotes = await self._presence.read(self._log)
        return any(seat in remote.seats and self._may_have_players(remote) for remote in remotes)

    def update(self, seats: frozenset[int]) -> None:
        if seats != self._here:
            self._presence.note(self._log, seats)
        self._here, self._checked = seats, self._checked & seats
        if seats != self._announced:
            self._begin()

    def refresh(self) -> None:
        """For when what the other nodes say may have changed."""
        self._stale = True
        self._begin()

    async def synchronise(self) -> None:
        """Returns when Redis has this node's seats, and `elsewhere` has been read after that."""
        self._waiters.append(waiter := asyncio.get_running_loop().create_future())
        self.refresh()
        await waiter

    def repeat(self) -> None:
        """For when Redis may have lost what it was told, or this node what the others told."""
        if self._here:
            self._announced = None
        self.refresh()

    def withdraw(self) -> None:
        """Before `close`, on a node that is stopping."""
        self._presence.withdraw(self._log)
        self._here = self._announced = self._checked = frozenset()

    def close(self) -> None:
        self._on_rescue = self._on_change = None
        self._presence.follow([], self.refresh)
        self.update(frozenset())

    def _may_have_players(self, remote: RemoteSeats) -> bool:
        return not (remote.gone and self._presence.heartbeat.knows_who_is_gone)

    def _begin(self) -> None:
        if not self._announcing:
            self._announcing = True
            spawn(self._exchange())

    async def _exchange(self) -> None:
        while (changed := not self._here == self._announced == self._checked) or self._stale:
            waiters, self._waiters, self._stale = self._waiters, [], False
            failure = None
            try:
                seats = self._announced = self._here
                remotes = await (self._presence.announce if changed else self._presence.read)(self._log)
                await self._take_over(seats, remotes)
                self._take_in(remotes)
            except Unavailable as error:
                failure, waiters, self._waiters = error.with_traceback(None), waiters + self._waiters, []
                self._announced = None if changed else self._announced
                self._stale = self._on_change is not None
            for waiter in waiters:
                settle(waiter, failure)
            if failure:
                await asyncio.sleep(RETRY_SECONDS)
        self._announcing = False

    async def _take_over(self, seats: frozenset[int], remotes: list[RemoteSeats]) -> None:
        """A silent node's note must not name a player who has come here, or they would later seem to be stuck there."""
        for remote in remotes:
            is_recent = self._may_have_players(remote)
            if remote.silent and remote.seats & seats and (is_recent or self._is_contest) and self._on_rescue:
                if is_recent and remote.seats & seats - self._checked:
                    self._on_rescue()
                await self._presence.disown(self._log, remote, seats)
                self._stale = True
        self._checked = seats & self._here

    def _take_in(self, remotes: list[RemoteSeats]) -> None:
        self.elsewhere = frozenset[int]().union(*(remote.seats for remote in remotes if not remote.gone))
        self._well = frozenset[int]().union(*(remote.seats for remote in remotes if not remote.silent))
        self._stranded = frozenset[int]().union(*(remote.seats for remote in remotes if remote.silent))
        if self._on_change:
            self._presence.follow(remotes, self.refresh)
            self._on_change()
