"""Rows of a table's log as Redis gives them, and the ids that put them in order."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from continental_table.entries import AnyEntry
from continental_table.formats.log import decode_entry

# "<milliseconds>-<counter>": when the entry arrived, and so its place in the log.
EntryId: TypeAlias = bytes
# [id, [format, entry]]
Row: TypeAlias = list[Any]


def stamp_of(entry_id: EntryId) -> int:
    return int(entry_id[: entry_id.index(b"-")])


def order_of(entry_id: EntryId) -> tuple[int, int]:
    stamp, _, counter = entry_id.partition(b"-")
    return int(stamp), int(counter)


def entry_of(row: Row) -> AnyEntry:
    return decode_entry(*row[1])


def stamped(rows: Iterable[Row]) -> Iterator[tuple[int, AnyEntry]]:
    return ((stamp_of(row[0]), entry_of(row)) for row in rows)
