"""The file beside a record that holds its bots' notes (docs/bots/positions.md). The record knows nothing of it."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from continental_bots.notes import tidy
from continental_table.record import Record
from continental_table.record_reading import MAX_RECORD_BYTES

FORMAT, VERSION = "continental-notes", 1


class BadNotes(ValueError):
    """The file cannot be used. The message is one line."""


class _Header(Struct):
    format: str
    version: int
    record: str


class _Note(Struct):
    step: int
    note: str


def path_beside(record_file: Path) -> Path:
    """It does not end in `.json`, so that `*.json` still means the records."""
    return record_file.with_suffix(".notes.jsonl")


def write_notes(record_file: Path, record: Record, notes: Mapping[int, str]) -> None:
    """`notes` are by step. With none, it removes what an earlier run of the same game left."""
    path = path_beside(record_file)
    if not notes:
        path.unlink(missing_ok=True)
        return
    lines = [_Header(FORMAT, VERSION, record.digest), *(_Note(*note) for note in notes.items())]
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(msgspec.json.Encoder().encode_lines(lines))
    unfinished.replace(path)


def read_notes(record_file: Path, record: Record) -> dict[int, str]:
    """By step. Empty if the record has no such file."""
    path = path_beside(record_file)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadNotes(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_RECORD_BYTES:
        raise BadNotes(f"{path} is too large: the limit is {MAX_RECORD_BYTES >> 20} MiB")
    try:
        first, _, rest = data.decode("utf-8-sig").lstrip().partition("\n")
        header = msgspec.json.decode(first, type=_Header)
        is_known = (header.format, header.version) == (FORMAT, VERSION)
        notes = msgspec.json.Decoder(_Note).decode_lines(rest) if is_known else []
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise BadNotes(f"{path} is not a file of notes: {error}") from None
    if not is_known:
        raise BadNotes(f"{path} is in a format that this version cannot read: upgrade")
    if header.record != record.digest:
        raise BadNotes(f"{path} holds the notes of another game")
    return {note.step: text for note in notes if (text := tidy(note.note))}
