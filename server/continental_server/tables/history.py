"""What a viewer missed, and the record of a finished game: both made by folding the log again."""

from collections.abc import Iterable

from continental_protocol.codecs import CODECS
from continental_protocol.frames import Snapshot, Update
from continental_server.store.rows import stamped
from continental_server.store.segments import LogSegment, PackedLog
from continental_server.tables.replica import refold
from continental_table.contests import ladder_of
from continental_table.hiding import missed_update, reveals_rivals, without_names
from continental_table.record import build_record, encode_record
from continental_table.table import Step


def missed_since(steps: Iterable[Step], snapshot: Snapshot, after: int, at: int | None) -> list[Update] | None:
    """The updates after step `after`, up to the snapshot's. `steps` must reach back to that step itself.

    None if that step's time was not `at`: the client saw a step that a failover lost. None too if a step
    needs a snapshot, unless the client has seen nothing yet, and so will take this one's view.
    """
    wanted = [step for step in steps if after <= step.seq <= snapshot.seq]
    if len(wanted) != snapshot.seq - after + 1 or (after and at is not None and wanted[0].at != at):
        return None
    hidden_by = snapshot.view.contest if snapshot.seat is None else None
    if (after or at is not None) and any(step.needs_snapshot or reveals_rivals(hidden_by, step) for step in wanted[1:]):
        return None
    missed = [missed_update(snapshot.table, step, snapshot.seat) for step in wanted[1:]]
    if snapshot.view.status == "waiting" and ladder_of(hidden_by):
        for update in missed:
            update.events = without_names(update.events)
    return missed


def encode_with_history(segment: LogSegment, snapshot: Snapshot, after: int, at: int | None, subprotocol: str) -> bytes:
    _, steps = refold(snapshot.table, segment)
    snapshot.missed = missed_since(steps, snapshot, after, at)
    return CODECS[subprotocol].encode(snapshot)


def record_file(table_id: str, packed: PackedLog) -> bytes:
    return encode_record(build_record(table_id, stamped(packed.rows())))
