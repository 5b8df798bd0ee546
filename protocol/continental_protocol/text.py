"""Checks on text that one player writes and others see."""

import re
import unicodedata

MAX_NAME = 32
MAX_LABEL = 64

# Controls, line breaks and stray surrogates; and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Formats, spaces, and marks that need a letter to sit on.
_BLANK_CATEGORIES = {"Cf", "Zs", "Mn", "Me"}
# What draws nothing though it is filed as a letter or a symbol, or is unassigned and set aside to be ignored.
_BLANK = re.compile(
    r"[\u115f\u1160\u3164\uffa0"  # Hangul fillers
    r"\u2800\u303f\ufffc\U00013441\U00013442\U0001d159"  # blanks of Braille, ideographs, objects, hieroglyphs and music
    r"\u2065\ufff0-\ufff8\U000e0000-\U000e0fff\U00013439-\U00013440\s]"
)


def check_text(text: str, field: str) -> None:
    """Text that others will see must not be able to steer their terminal."""
    for character in text:
        if unicodedata.category(character) in _UNSAFE_CATEGORIES or character in _REORDERING:
            raise ValueError(f"`{field}` holds the control character U+{ord(character):04X}: remove it")


def is_blank(text: str) -> bool:
    """Whether there is nothing to see. A character that is newer than Python's tables counts as visible."""
    return all(unicodedata.category(character) in _BLANK_CATEGORIES or _BLANK.match(character) for character in text)


def clean_name(name: str) -> str:
    """A player's name as the table shows it. Only a new name is checked, never one that is stored."""
    return clean_text(name, "name", MAX_NAME)


def clean_label(label: str) -> str:
    """What a device calls itself."""
    return clean_text(label, "device", MAX_LABEL)


def clean_text(text: str, field: str, most: int) -> str:
    check_text(text, field)
    # Composing shortens most names, but spells a few Indic letters with two characters.
    text = min(unicodedata.normalize("NFC", text).strip(), text.strip(), key=len)
    if len(text) > most or is_blank(text):
        raise ValueError(f"`{field}` must have 1 to {most} characters, and not only blank ones")
    return text
