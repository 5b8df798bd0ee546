"""Rows as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence


def as_csv(columns: Sequence[str], rows: Iterable[object]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8. Each column is an attribute of a row."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(getattr(row, column)) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | float) -> str:
    """A spreadsheet could take text that starts with anything but a letter for a formula, a number or a date."""
    if isinstance(value, str):
        return value if value[0].isalpha() else f"'{value}"
    return str(value).lower() if isinstance(value, bool) else f"{value:.10g}"
