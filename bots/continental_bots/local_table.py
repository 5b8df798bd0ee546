"""The server's own table, in this process and with a clock that never waits."""

from collections.abc import Sequence
from functools import partial
from random import Random

from continental_bots.view import LazyViews
from continental_protocol.commands import Move
from continental_protocol.view import Timing
from continental_rules.ruleset import RuleSet
from continental_rules.shuffle import secret_of_seed
from continental_table import entries as log
from continental_table.hiding import view_for
from continental_table.record import Record, build_record
from continental_table.table import Step, Table

MOVE_MS = 250  # eight answers fit in a window


class LocalTable:
    """Has the cards of a practice table with the same seed. Every seat is taken, and `deal` starts the game."""

    def __init__(self, rules: RuleSet, seed: int, names: Sequence[str], table_id: str = "local") -> None:
        setup = log.Created(rules, Timing(), secret_of_seed(seed), practice=True)
        self.table = Table.create(table_id, setup, 0)
        self.seed = seed
        self.arrivals = Random(f"arrivals:{seed}")
        self.views = LazyViews(partial(view_for, self.table), rules.players)
        self._log: list[tuple[int, log.AnyEntry]] = [(0, setup)]
        for seat, name in enumerate(names):
            self._apply(log.Joined(str(seat), name), 0)

    def deal(self) -> Step | None:
        """For when no prompt is open: starts the next deal, or gives None if the game is over."""
        due = self.table.tick_due()
        return None if due is None else self._apply(log.Tick(), due)

    def move(self, seat: int, move: Move) -> Step:
        """Raises what `Table.apply` raises."""
        entry = log.BotMoved if self.table.players[seat].away else log.Moved
        return self._apply(entry(seat, move), self.table.at + MOVE_MS)

    def leave(self, seat: int) -> Step:
        """Marks the seat as away, so that its later moves are recorded as a house bot's."""
        return self._apply(log.Left(str(seat)), self.table.at)

    def record(self, names: Sequence[str] = ()) -> Record:
        """`names` take the place of those that the seats were played under."""
        joined = [(0, log.Joined(str(seat), name)) for seat, name in enumerate(names)]
        return build_record(self.table.id, [self._log[0], *joined, *self._log[1 + len(joined) :]])

    def _apply(self, entry: log.AnyEntry, at: int) -> Step:
        self.views.freeze()
        step = self.table.apply(entry, at)
        assert step
        self._log.append((at, entry))
        return step
