"""The one rule for outages: a deadline counts only against a player who could have been served. It does no I/O."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from continental_protocol.events import ClocksRestarted
from continental_server.runtime.metrics import Disturbance
from continental_server.store.heartbeat import GONE_SECONDS
from continental_table.contests import ladder_of
from continental_table.entries import Interrupted, Restart
from continental_table.table import OUTAGE_MS, Step, Table

# Longer than a node's silence can last. Past it, what that node says of a seat is stale, as after a failover.
HOLD_BACK_MS = 2 * GONE_SECONDS * 1000

# A ladder game waits this long for those whom an outage cut off. A tournament has no such limit.
LADDER_WAIT_MS = 90_000

# A surge is on while this many players have come back within so many seconds.
SURGE_RETURNS, SURGE_SECONDS = 300, 30
# Later in a node's life, a surge would more likely be staged, to hold up other people's games.
YOUTH_SECONDS = 600
# In a surge the clocks restart no sooner after a step than this, or a table with short turns would fill its log.
SURGE_RESTART_MS = 5_000


class ReconnectSurge:
    """Tells when a crowd is coming back to a node that has just started, which can take longer than a turn lasts."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._young_until = clock() + YOUTH_SECONDS
        self._back: set[str] = set()
        self._returned_at = deque[float](maxlen=SURGE_RETURNS)

    @property
    def on(self) -> bool:
        return len(self._returned_at) == SURGE_RETURNS and self._clock() - self._returned_at[0] < SURGE_SECONDS

    def note_return(self, player: str) -> None:
        """The player has connected to their seat in a game that is under way. Only their first time counts."""
        if (now := self._clock()) >= self._young_until:
            self._back.clear()
        elif player not in self._back:
            self._back.add(player)
            self._returned_at.append(now)


class Whereabouts(NamedTuple):
    """A table's seats, by where they are connected: to this node, to a sound one, or to one that has fallen silent."""

    here: frozenset[int] = frozenset()
    elsewhere: frozenset[int] = frozenset()
    stranded: frozenset[int] = frozenset()


class Verdict(NamedTuple):
    """What becomes of a deadline that has passed. It is enforced if there is neither a time nor a reason."""

    wait_until: int | None = None
    disturbance: Disturbance | None = None


class OutagePolicy:
    """One table's view of outages on one node.

    It is told of each disturbance, and then owes the table a restart of its clocks. The caller appends whatever
    `take_restart` gives before any other entry, and asks it to `judge` each timeout.

    A contest's restart also says whom the outage cut off: each player who was in the game and has no connection now.
    """

    __slots__ = ("_clock", "_held", "_restarting", "_surge", "_table", "owed")

    def __init__(self, table: Table, clock: Callable[[], int], surge: ReconnectSurge) -> None:
        self.owed: Disturbance | None = None
        self._table = table
        self._clock = clock
        self._surge = surge
        self._restarting = False
        self._held = (0, 0)  # the prompt whose timeout is held back, and since when

    def disturbed(self, reason: Disturbance) -> None:
        if self._is_at_stake and not self._restarting:
            self.owed = self.owed or reason

    def take_restart(self, seats: Whereabouts) -> tuple[Disturbance | None, Restart | Interrupted] | None:
        """The entry to append now, with its reason, or none for a return. Tell `restart_ended` how that went."""
        if not self._is_at_stake:
            self.owed = None
        if self._restarting or not self._has_clocks:
            return None
        entry = self._interruption(seats) if self._table.setup.contest else Restart() if self.owed else None
        reason, self.owed, self._restarting = self.owed, None, entry is not None
        return (reason, entry) if entry else None

    def restart_ended(self, failed: bool) -> None:
        self._restarting = False
        if failed:
            self.disturbed("write_failed")

    def judge(self, seat: int, is_elsewhere: bool) -> Verdict:
        """For a seat whose time is up. It `is_elsewhere` if another node, and not this one, has its player.

        A player's own node times them out. If that does not happen, it has lost Redis or died.
        """
        table, now = self._table, self._clock()
        if self._surge.on:
            return _restart_at(table.at + SURGE_RESTART_MS, now, "surge")
        if table.awaited:
            return Verdict()
        if self._held[0] != (prompt := table.players[seat].prompt_id):
            self._held = (prompt, now)
        if is_elsewhere and now < self._held[1] + HOLD_BACK_MS:
            return _restart_at(table.deadline + OUTAGE_MS, now, "node_silent")
        return Verdict(disturbance="late" if now > table.deadline + OUTAGE_MS else None)

    def parting_restart(self, seats: Whereabouts, last_step: Step) -> Restart | Interrupted | None:
        """For a node that is stopping. Of nodes that stop together, the first spares the others the work."""
        table, timing = self._table, self._table.setup.timing
        if table.setup.contest and self._has_clocks:
            self.owed = "node_stopping"
            return self._interruption(seats._replace(here=frozenset()))
        is_fresh = self._clock() - last_step.at < min(timing.turn_ms, timing.window_ms) // 10
        restarted = ClocksRestarted in map(type, last_step.events)
        return Restart() if table.status == "playing" and not (restarted and is_fresh) else None

    def _interruption(self, seats: Whereabouts) -> Interrupted | None:
        """Only a player's own node says that they are back, since what the others know of them may be stale."""
        playing = {number for number, seat in enumerate(self._table.players) if not seat.automatic}
        awaited = set(self._table.awaited)
        absent = playing - seats.here - (set() if self.owed == "standstill" else seats.elsewhere)
        if absent & seats.stranded - awaited:
            self.owed = self.owed or "node_silent"
        back = awaited & seats.here if awaited & playing else awaited
        # To name a seat again starts the wait afresh, which is due only if its player could not have come here.
        cut_off = absent - awaited if self.owed in (None, "node_silent") else absent
        return Interrupted(sorted(cut_off), sorted(back)) if self.owed or back else None

    @property
    def _is_at_stake(self) -> bool:
        """Whoever has sat down at a contest is held to it, so there the debt is kept until the deal."""
        table = self._table
        return self._has_clocks or bool(table.setup.contest and not table.game and table.has_players)

    @property
    def _has_clocks(self) -> bool:
        return self._table.status in ("playing", "between_deals") and self._table.paused_by is None


def return_deadline(table: Table) -> int | None:
    """When a contest that stands still goes on without those whom it awaits."""
    return table.awaited_since + LADDER_WAIT_MS if table.awaited and ladder_of(table.setup.contest) else None


def _restart_at(due: int, now: int, reason: Disturbance) -> Verdict:
    return Verdict(wait_until=due) if now < due else Verdict(disturbance=reason)
