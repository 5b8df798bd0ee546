"""The pieces of a Markdown page."""

import re
from collections.abc import Iterable, Sequence


def page(title: str, *blocks: str) -> str:
    note = "<!-- Made by `make generate`. Change the code that it is made from. -->"
    return "\n\n".join(filter(None, [note, f"# {title}", *blocks])) + "\n"


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Empty if there are no rows."""
    lines = ["| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join(["| " + " | ".join(columns) + " |", "|---" * len(columns) + "|", *lines]) if lines else ""


def code(text: object) -> str:
    return f"`{text}`"


def anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
