"""Takes a player's names out of a table's log, and checks that it is still the same game. It does no I/O."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from continental_server.store.rows import Row, entry_of, stamp_of, stamped
from continental_server.store.segments import LogSegment
from continental_server.tables.replica import fold, refold
from continental_table.entries import AnyEntry, Created, Joined, Renamed
from continental_table.formats.log import encode_entry
from continental_table.record import build_record, encode_record
from continental_table.table import Step
from continental_table.verify import BadRecord, verify

PLACEHOLDER = "Former player"

_PLACEHOLDERS = re.compile(rf"{PLACEHOLDER}( \d+)?")


class NotTheSameGame(Exception):
    """A log without the names would not give the game that it gave with them."""


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDERS.fullmatch(name))


def placeholders(taken: Collection[str]) -> Iterator[str]:
    numbered = (f"{PLACEHOLDER} {number}" if number > 1 else PLACEHOLDER for number in count(1))
    return (name for name in numbered if name not in taken)


def players_in(rows: list[Row]) -> set[str]:
    """All who ever asked for a seat, or had one kept."""
    entries = list(map(entry_of, rows))
    kept = {player for entry in entries if isinstance(entry, Created) for player in entry.reserved if player}
    return kept | {entry.player for entry in entries if isinstance(entry, Joined)}


def anonymised(table_id: str, rows: list[Row], player_id: str) -> list[Row] | None:
    """The log with a placeholder for each of the player's names, or None if it has none. The ids are the same.

    Each name gets a placeholder of its own, since a change of name that changed nothing would lose its step.
    """
    if not any(player_id.encode() in data for _, (_, data) in rows):
        return None
    uses = list(_uses_of_names(table_id, rows))
    theirs = [use for use in uses if use[2] == player_id and use[1] and not is_placeholder(use[1])]
    if not theirs:
        return None
    newest_first = dict.fromkeys(name for _, name, _ in reversed(theirs))
    new_names = dict(zip(newest_first, placeholders({name for _, name, _ in uses}), strict=False))
    changed = list(rows)
    for index, name, _ in theirs:
        entry = _renamed(entry_of(rows[index]), player_id, new_names[name])
        changed[index] = [rows[index][0], list(encode_entry(entry))]
    _check_same_game(table_id, rows, changed)
    return changed


def _uses_of_names(table_id: str, rows: list[Row]) -> Iterator[tuple[int, str, str | None]]:
    """Each name with its row's place and its player. A new name is for a seat, so only the fold knows whose it is."""
    table, _ = LogSegment(None, rows).begin(table_id)
    yield from ((0, kept.name, kept.player) for kept in table.reserved)
    last_holders: dict[int, str] = {}
    for index, row in enumerate(rows):
        match entry := entry_of(row):
            case Joined():
                yield index, entry.name, entry.player
            case Renamed():
                yield index, entry.name, last_holders.get(entry.seat)
        fold(table, entry, stamp_of(row[0]))
        last_holders |= {number: seat.player for number, seat in enumerate(table.seats) if seat and seat.player}


def _renamed(entry: AnyEntry, player_id: str, name: str) -> AnyEntry:
    if isinstance(entry, Created):
        kept = zip(entry.reserved, entry.reserved_names, strict=False)
        return replace(entry, reserved_names=tuple(name if player == player_id else old for player, old in kept))
    return replace(entry, name=name)


def _check_same_game(table_id: str, old: list[Row], new: list[Row]) -> None:
    (table, old_steps), (_, new_steps) = (refold(table_id, LogSegment(None, rows)) for rows in (old, new))
    if list(map(_nameless, old_steps)) != list(map(_nameless, new_steps)):
        raise NotTheSameGame("it would have other steps without the name")
    if table.status == "finished" and not _verifies(table_id, new) and _verifies(table_id, old):
        raise NotTheSameGame("its record would not verify without the name")


def _nameless(step: Step) -> Step:
    events: list[Any] = [replace(event, name="") if hasattr(event, "name") else event for event in step.events]
    return replace(step, events=events)


def _verifies(table_id: str, rows: list[Row]) -> bool:
    try:
        verify(encode_record(build_record(table_id, stamped(rows))))
    except BadRecord:
        return False
    return True
