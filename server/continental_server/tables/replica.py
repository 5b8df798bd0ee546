"""A node's copy of one table. It folds only what Redis has confirmed, and does no I/O itself."""

import time
from collections.abc import Callable, Iterator

from continental_protocol.errors import Refused
from continental_server.store.rows import EntryId, Row, entry_of, order_of, stamp_of
from continental_server.store.segments import LogSegment
from continental_table.entries import AnyEntry
from continental_table.formats.log import decode_entry
from continental_table.table import Duplicate, Step, Table

# Clocks that differ by less than this are taken to agree.
DRIFT_MS = 250


def fold(table: Table, entry: AnyEntry, at: int) -> Step | Refused | Duplicate | None:
    """An entry that lost a race, or came twice, stays in the log and changes nothing."""
    try:
        return table.apply(entry, at)
    except (Refused, Duplicate) as refusal:
        return refusal.with_traceback(None)


def refold(table_id: str, segment: LogSegment) -> tuple[Table, list[Step]]:
    """The table after the segment, and its steps. The first is the one it began at, without events."""
    table, _ = segment.begin(table_id)
    steps = [Step(table.seq, table.at, [], [])]
    steps += [step for row in segment.rows if type(step := fold(table, entry_of(row), stamp_of(row[0]))) is Step]
    return table, steps


class TableClock:
    """The time at one table: Redis's, unless that was set back, and then the time since the table's last entry.

    A table's time never falls, so without this a table would stand still until Redis's clock had caught up.
    """

    __slots__ = ("_monotonic", "_offset", "_redis_now")

    def __init__(self, redis_now: Callable[[], int], last_stamp: int, monotonic: Callable[[], float]) -> None:
        self._redis_now = redis_now
        self._monotonic = monotonic
        self._offset = last_stamp - monotonic() * 1000

    def now(self) -> int:
        """In milliseconds. It errs behind, so a timer set by it is not early."""
        return self.stamp() or self._redis_now()

    def stamp(self) -> int | None:
        """The time to give a new entry, if Redis's clock cannot."""
        own = int(self._monotonic() * 1000 + self._offset)
        return own if own > self._redis_now() + DRIFT_MS else None

    def follow(self, stamp: int) -> None:
        """Takes in an entry's time."""
        self._offset = stamp - self._monotonic() * 1000


class Replica:
    """`table` is the fold of the log up to the entry `last_id`, which is its `length`th."""

    __slots__ = ("clock", "last_id", "length", "table")

    def __init__(self, table: Table, last_id: EntryId, length: int, redis_now: Callable[[], int]) -> None:
        self.table = table
        self.last_id = last_id
        self.length = length
        self.clock = TableClock(redis_now, stamp_of(last_id), time.monotonic)

    def fold(self, entry: AnyEntry, entry_id: EntryId) -> Step | Refused | Duplicate | None:
        self.last_id, stamp = entry_id, stamp_of(entry_id)
        self.length += 1
        self.clock.follow(stamp)
        return fold(self.table, entry, stamp)

    def fold_rows(self, after: EntryId, rows: list[Row]) -> Iterator[Step]:
        """Gives each step before it folds the next. `rows` follow the entry `after`, and some may be folded already."""
        if after != self.last_id:
            last = order_of(self.last_id)
            rows = [row for row in rows if order_of(row[0]) > last]
        for entry_id, (version, data) in rows:
            if type(step := self.fold(decode_entry(version, data), entry_id)) is Step:
                yield step
