"""Reads a rules file, which is the options of `make_rules` in TOML."""

import tomllib
from typing import Any

from continental_rules.refusals import BadRules

MAX_FILE_BYTES = 8 * 1024  # the options have to fit in one frame
# What a phone's keyboard or a word processor makes of quotes and spaces. No option's value has a use for these.
_AS_TYPED = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")


def read_rules_file(data: bytes) -> dict[str, Any]:
    """The options, which have yet to be judged. Raises `BadRules`, with a message that follows the file's name."""
    if len(data) > MAX_FILE_BYTES:
        message = f"is too large for a rules file: the limit is {MAX_FILE_BYTES // 1024} KiB"
        raise BadRules("bad_file", message, most=MAX_FILE_BYTES)
    try:
        options = tomllib.loads(data.decode("utf-8-sig").translate(_AS_TYPED))
    except UnicodeDecodeError:
        raise BadRules("bad_file", "is not UTF-8 text: save it again as UTF-8") from None
    except ValueError as error:
        raise BadRules("bad_file", f'is not TOML, with lines such as preset = "spanish": {error}') from None
    except RecursionError:
        raise BadRules("bad_file", "nests too deeply to be a rules file") from None
    if not options:
        raise BadRules("bad_file", 'sets no option: write lines such as preset = "spanish"')
    return options
