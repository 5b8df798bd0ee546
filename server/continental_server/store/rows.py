"""Rows of a table's log as Redis gives them, and the ids that put them in order."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from continental_table.entries import AnyEntry
from continental_table.formats.log import decode_entry

# "<milliseconds>-<counter>": when the entry arrived, and so its place in the log.
EntryId: TypeAlias = bytes
# [id, [format, entry]]
Row: TypeAlias = list[Any]

# When an erasure stores a log again, it adds this to each id's counter. So the times stay, and no old id is found.
REVISION_STEP = 2**32


def stamp_of(entry_id: EntryId) -> int:
    return int(entry_id[: entry_id.index(b"-")])


def order_of(entry_id: EntryId) -> tuple[int, int]:
    stamp, _, counter = entry_id.partition(b"-")
    return int(stamp), int(counter)


def revised_id(entry_id: EntryId) -> EntryId:
    stamp, counter = order_of(entry_id)
    return b"%d-%d" % (stamp, counter + REVISION_STEP)


def revision_of(entry_id: EntryId) -> int:
    return order_of(entry_id)[1] // REVISION_STEP


def flattened(rows: Iterable[Row]) -> list[bytes]:
    """As a script's arguments: each row's id, format and entry."""
    return [word for entry_id, fields in rows for word in (entry_id, *fields)]


def entry_of(row: Row) -> AnyEntry:
    return decode_entry(*row[1])


def stamped(rows: Iterable[Row]) -> Iterator[tuple[int, AnyEntry]]:
    return ((stamp_of(row[0]), entry_of(row)) for row in rows)
