"""Checks on text that one player writes and others see."""

import unicodedata

MAX_NAME = 32

# Controls, line breaks and stray surrogates; and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def check_text(text: str, field: str) -> None:
    """Text that others will see must not be able to steer their terminal."""
    for character in text:
        if unicodedata.category(character) in _UNSAFE_CATEGORIES or character in _REORDERING:
            raise ValueError(f"`{field}` holds the control character U+{ord(character):04X}: remove it")


def clean_name(name: str) -> str:
    """A player's name as the table shows it."""
    check_text(name, "name")
    # Composing shortens most names, but spells a few Indic letters with two characters.
    name = min(unicodedata.normalize("NFC", name).strip(), name.strip(), key=len)
    if len(name) > MAX_NAME or all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise ValueError(f"`name` must have 1 to {MAX_NAME} characters, and not only blank ones")
    return name
