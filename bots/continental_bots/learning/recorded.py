"""Recorded games as data to learn from."""

from collections.abc import Collection, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from continental_bots.analysis import seat_names
from continental_bots.core.actions import Actions
from continental_bots.learning.bots import encode
from continental_bots.positions.recorded import decisions, read_record, records_in
from continental_table.record import Record
from continental_table.verify import BadRecord

AnyRecord: TypeAlias = Record | str | PathLike[str]


class Dataset(NamedTuple):
    """A row for each decision: what the seat saw, what it could do, what it did, and the number of its game."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    games: NDArray[np.int64]


def from_records(
    records: AnyRecord | Iterable[AnyRecord],
    *,
    names: str | Collection[str] | None = None,
    memory: bool = False,
    hints: bool = False,
) -> Dataset:
    """The decisions in records, their files or folders of them, laid out as `BatchedEnv` and `as_bot` have them.

    With `names`, only those players' decisions. Moves that were made for a seat are left out. Raises `OSError`, and
    `ValueError` for a bad record, for rules that give other spaces than the first record's, or for no decision at all.
    """
    wanted = {names} if isinstance(names, str) else names
    observations, masks, actions, games = bytearray(), bytearray(), [], []
    sizes, seen = None, set()
    for game, record in enumerate(_read_all(records)):
        numbering, players = Actions(record.rules), seat_names(record.table, record.practice, record.players)
        seen.update(players)
        for seat in (seat for seat, name in enumerate(players) if wanted is None or name in wanted):
            for made in decisions(record, seat):
                if not (made.is_own or record.players[seat].bot):
                    continue
                vectors, allowed, _ = encode(made.view, made.prompt, memory, hints)
                if (sizes := sizes or (vectors.size, allowed.size)) != (vectors.size, allowed.size):
                    raise ValueError(f"the rules of table {record.table} give other spaces than the games before it")
                observations += vectors.tobytes()
                masks += allowed.tobytes()
                actions.append(numbering.number_at(made.move, made.view.melds))
                games.append(game)
    if not actions:
        raise ValueError(f"there is no decision to learn from; those who played are {sorted(seen)[:20]}")
    return Dataset(
        np.frombuffer(observations, np.float32).reshape(len(actions), -1),
        np.frombuffer(masks, np.bool_).reshape(len(actions), -1),
        np.array(actions, np.int64),
        np.array(games, np.int64),
    )


def _read_all(records: AnyRecord | Iterable[AnyRecord]) -> Iterator[Record]:
    for given in [records] if isinstance(records, Record | str | PathLike) else records:
        if isinstance(given, Record):
            yield given
            continue
        path = Path(given).expanduser()
        for file in records_in(path) if path.is_dir() else [path]:
            try:
                yield read_record(file)
            except BadRecord as error:
                raise BadRecord(f"{file}: {error}") from None
