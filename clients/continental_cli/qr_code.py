"""QR codes for a terminal."""

import io

import segno

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def qr_lines(url: str) -> list[str]:
    """The blocks are its light parts, so the colours are set whatever the terminal's own are."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return [f"  {_WHITE_ON_BLACK}{line}{_PLAIN}" for line in drawing.getvalue().splitlines()]
