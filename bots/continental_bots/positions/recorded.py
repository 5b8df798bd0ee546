"""The positions of a finished game, as each seat saw them."""

import os
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.frames import Prompt
from continental_rules.options import shared
from continental_table.hiding import view_for
from continental_table.inputs import BotMove, OwnMove, Timeout, entry_of
from continental_table.prompts import prompt_for
from continental_table.record import Record, RecordedStep
from continental_table.record_reading import MAX_RECORD_BYTES
from continental_table.table import Step, Table
from continental_table.verify import setup_of, verify

MoveInput = OwnMove | BotMove | Timeout


class Decision(NamedTuple):
    """A move of a record, with what its seat was given to decide on. `is_own` unless it was made for the seat."""

    step: int
    view: BotView
    prompt: Prompt
    move: Move
    is_own: bool


class Replay:
    """Plays a verified record again on `table`, a step at a time."""

    def __init__(self, record: Record) -> None:
        setup = setup_of(record)
        setup.rules = shared(setup.rules)
        self.table = Table.create(record.table, setup, record.created_at)

    def make(self, recorded: RecordedStep) -> Step:
        step = self.table.apply(entry_of(recorded.input, self.table), recorded.at)
        assert step, "each step of a verified record does something"
        return step

    def shown_to(self, seat: int) -> tuple[BotView, Prompt]:
        view = view_for(self.table, seat)
        return BotView(seat, lambda: view), prompt_for(self.table, seat)

    def is_asked(self, seat: int) -> bool:
        place = self.table.seats[seat]
        return place is not None and place.prompt_kind != "wait"


def from_record(record: Record | str | PathLike[str], step: int, seat: int | None = None) -> tuple[BotView, Prompt]:
    """What a seat had before it just before a step, by default the seat that moved. `record` may be a file's path.

    An open prompt comes with the view that it was given with, so a bot meets just what it met in the game.
    """
    record = read_record(record)
    if not 1 <= step <= len(record.steps):
        raise ValueError(f"this game's steps run from 1 to {len(record.steps)}, so there is no step {step}")
    cause = record.steps[step - 1].input
    if seat is None:
        if not isinstance(cause, MoveInput):
            raise ValueError(f"step {step} is nobody's move: name a seat, or take a step at which one moved")
        seat = cause.seat
    check_seat(record, seat)
    replay, asked = Replay(record), None
    for recorded in record.steps[: step - 1]:
        if seat in replay.make(recorded).prompted:
            asked = replay.shown_to(seat) if replay.is_asked(seat) else None
    if not replay.table.game:
        raise ValueError(f"no cards have been dealt before step {step}")
    return asked or replay.shown_to(seat)


def decisions(record: Record | str | PathLike[str], seat: int) -> Iterator[Decision]:
    """Each move that was made in a seat, in order."""
    record = read_record(record)
    check_seat(record, seat)
    replay, asked = Replay(record), None
    for recorded in record.steps:
        cause = recorded.input
        if asked and isinstance(cause, MoveInput) and cause.seat == seat:
            yield Decision(recorded.seq, *asked, cause.move, isinstance(cause, OwnMove))
        if seat in replay.make(recorded).prompted and replay.is_asked(seat):
            asked = replay.shown_to(seat)


def read_record(record: Record | str | PathLike[str]) -> Record:
    """Raises `OSError` and `BadRecord`."""
    if isinstance(record, Record):
        return record
    with Path(record).expanduser().open("rb") as file:
        return verify(file.read(MAX_RECORD_BYTES + 1))


def records_in(folder: Path) -> Iterator[Path]:
    """The `.json` files in a folder and below it, in order, but for hidden ones. Raises `OSError`."""
    for name in sorted(name for name in os.listdir(folder) if not name.startswith(".")):
        if (path := folder / name).is_dir() and not path.is_symlink():
            yield from records_in(path)
        elif name.lower().endswith(".json"):
            yield path


def check_seat(record: Record, seat: int) -> None:
    if not 0 <= seat < len(record.players):
        raise ValueError(f"this game's seats run from 0 to {len(record.players) - 1}, so there is no seat {seat}")
