"""Tells apart those who come to a table under the same name. Names are decided before an entry is appended."""

import unicodedata
from collections.abc import Iterator
from itertools import count

from continental_protocol.commands import SeatNumber
from continental_protocol.text import MAX_NAME, is_blank
from continental_table.table import Table


def name_at(table: Table, seat: SeatNumber, wanted: str) -> str:
    """The name for this seat: the wanted one, with a number after it if another seat has that or is kept for it."""
    others = [other.name for number, other in enumerate(table.seats) if other and number != seat]
    others += [kept.name for kept in table.reserved if kept.seat != seat]
    taken = set(map(look_of, others))
    return next(name for name in _spellings(wanted) if look_of(name) not in taken)


def stands_for(shown: str, wanted: str) -> bool:
    """Whether a seat's name is the wanted one, with or without a number after it."""
    number = shown.rpartition(" ")[2]
    return shown == wanted or (number.isdecimal() and shown == _numbered(wanted, int(number)))


def _spellings(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield _numbered(name, number)


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: MAX_NAME - len(suffix)].rstrip() + suffix


def look_of(name: str) -> str:
    """The same for names that differ only in letter case, width, spacing or characters that cannot be seen."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(character for character in folded if not is_blank(character) or _is_accent(character))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character) == "Mn" and "VARIATION" not in unicodedata.name(character, "")
