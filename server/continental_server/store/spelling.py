"""How device codes and recovery keys are written, and read back from what people type."""

import secrets
import unicodedata
from urllib.parse import unquote

from continental_protocol.errors import Code, Refused

# Crockford's base 32, which has no letter that looks like a digit. A code has 80 bits, and a key 120.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH, KEY_LENGTH = 16, 24
GROUP = 4

_LOOK_ALIKES = str.maketrans("OILU", "011V")


def new_spelling(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def show_spelling(spelling: str) -> str:
    return "-".join(spelling[start : start + GROUP] for start in range(0, len(spelling), GROUP))


def read_spelling(typed: str) -> str:
    """Takes any letter case and width, any spaces and punctuation, and a whole link. A refusal quotes none of it."""
    text = unquote(typed).rpartition("code=")[2].partition("&")[0]
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).upper()
    if len(letters) not in (CODE_LENGTH, KEY_LENGTH):
        lengths = f"a code has {CODE_LENGTH} letters and digits, and a recovery key {KEY_LENGTH}"
        raise Refused(Code.BAD_TOKEN, f"{lengths}, but this has {len(letters)}: check it")
    return letters.translate(_LOOK_ALIKES)
