"""A bot's notes on its own moves. They travel beside a move and never in it, so no table can pass one on."""

from contextvars import ContextVar

MAX_NOTE = 1000

# While a bot chooses a move, the lines that it has noted.
taking: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(*values: object) -> None:
    """Adds a line to the note on the move that this bot is choosing, as `print` would write it.

    The arena's saved games and `continental ask` show it. Anywhere else it does nothing.
    """
    lines = taking.get()
    if lines is not None and sum(map(len, lines)) <= MAX_NOTE and (line := " ".join(map(str, values))):
        lines.append(line)


def tidy(text: str) -> str | None:
    """A note as it is kept: valid Unicode, and cut to the limit."""
    text = text.strip().encode(errors="replace").decode()
    return (text if len(text) <= MAX_NOTE else text[: MAX_NOTE - 1] + "…") or None
