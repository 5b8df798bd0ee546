"""What a handle may look like, and when two handles look alike."""

import re
import unicodedata

MAX_HANDLE = 32

# Latin letters that are not a plain one with an accent, and what each passes for.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "p", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"}
    | {"Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "P", "Æ": "AE", "Œ": "OE"}
)
_SHAPE = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_.-]{{1,{2 * MAX_HANDLE}}}")
_ALIKE = str.maketrans("01_.", "ol--")


def clean_handle(text: str) -> str:
    """A handle as it is shown. Raises `ValueError` for text that cannot be one."""
    handle = unicodedata.normalize("NFKC", text).strip().removeprefix("@")
    loose_accent = any(unicodedata.category(character) == "Mn" for character in handle)
    if len(handle) > MAX_HANDLE or loose_accent or not _SHAPE.fullmatch(_without_accents(handle)):
        raise ValueError(
            f"a handle has 2 to {MAX_HANDLE} characters: Latin letters, digits, and after the first also _ . and -"
        )
    return handle


def look_alike_keys(handle: str) -> list[str]:
    """Two clean handles look alike if they share a key. The first key is the same in any letter case.

    The second reads a capital I as the l that it resembles.
    """
    plain = _without_accents(handle)
    return list(dict.fromkeys(map(_skeleton, (plain, plain.replace("I", "l")))))


def same_handle(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def _without_accents(text: str) -> str:
    parts = unicodedata.normalize("NFD", text)
    return "".join(part for part in parts if unicodedata.category(part) != "Mn").translate(_PLAIN)


def _skeleton(plain: str) -> str:
    letters = plain.lower().translate(_ALIKE).replace("rn", "m").replace("vv", "w")
    return re.sub("-+", "-", letters).rstrip("-")
