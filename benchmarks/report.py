"""A part's figures, as a Markdown table."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Cell: TypeAlias = str | float | None
Row: TypeAlias = dict[str, Cell]


@dataclass
class Report:
    title: str
    rows: list[Row]
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        columns = list(dict.fromkeys(name for row in self.rows for name in row))
        lines = [columns, *([_spell(row.get(name)) for name in columns] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        table = ["| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines]
        return "\n".join([f"## {self.title}", "", *table, "", *self.notes]).rstrip() + "\n"


def percentile(values: Sequence[float], share: float) -> float | None:
    """By nearest rank; None if nothing was measured."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else None


def median_row(rows: Sequence[Row]) -> Row:
    """Each figure's own median over repeated runs."""
    merged = dict(rows[0])
    for name in merged:
        if figures := [cell for row in rows if isinstance(cell := row.get(name), int | float)]:
            merged[name] = statistics.median(figures)
    return merged


def ratio(top: Cell, bottom: Cell) -> float | None:
    return top / bottom if isinstance(top, int | float) and isinstance(bottom, int | float) and bottom else None


def _spell(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return f"{cell:,.{0 if isinstance(cell, int) or abs(cell) >= 100 else 1 if abs(cell) >= 10 else 2}f}"
