"""Reads a record as people save it, or says why the file is none."""

import json
from typing import Any

import msgspec

from continental_rules.cards import parse_card
from continental_table.record import FORMAT, VERSION, Record

MAX_RECORD_BYTES = 64 * 1024 * 1024
_MAX_DEPTH = 10

_VERBATIM = {"table", "name", "entropy", "contributions"}
_CARDS = {"card", "cards", "upcard", "wild", "hand", "hands", "melds", "decks", "stacked"}
_CAPITALS = {"rank", "suit"}


class BadRecord(ValueError):
    """The file is no record, or not the record of a game as it was played. The message is one safe line."""


def read_document(data: bytes) -> dict[str, Any]:
    """The file's JSON, spelt as `encode_record` would spell it, and without nulls."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"too large for a record: the limit is {MAX_RECORD_BYTES >> 20} MiB")
    try:
        document = json.loads(data.decode("utf-8-sig"), object_pairs_hook=_fields)
    except UnicodeDecodeError:
        raise BadRecord("not UTF-8 text: if it is a record, save it again as UTF-8") from None
    except RecursionError:
        raise BadRecord("not a record: it nests too deeply") from None
    except BadRecord:
        raise
    except ValueError as error:
        raise BadRecord(f"not a record, or cut short: it is not JSON ({error})") from None
    if not isinstance(document, dict) or _respell(document.get("format")) != FORMAT:
        raise BadRecord(f'not a record: it lacks "format": "{FORMAT}"')
    if (version := document.get("version")) != VERSION:
        advice = "upgrade Continental to read it" if type(version) is int and version > VERSION else "it was altered"
        raise BadRecord(f"its `version` is {version!a:.20}, and this program reads version {VERSION}: {advice}")
    respelt: dict[str, Any] = _respell(document)
    return respelt


def as_record(document: dict[str, Any]) -> Record:
    try:
        return msgspec.convert(document, Record)
    except ValueError as error:
        cause, _, path = str(error).rpartition(" - at `$.")
        raise altered(path.rstrip("`"), cause) if cause else altered("", path) from None


def altered(path: str, cause: str) -> BadRecord:
    """`path` is such as `rules.players` or `steps[4].at`, which is in step 5."""
    place = f" at `{path:.100}`" if path else ""
    if path.startswith("steps["):
        index, _, rest = path.removeprefix("steps[").partition("]")
        place = f" at step {int(index) + 1}" + (f", in `{rest[1:]:.100}`" if rest else "")
    return BadRecord(f"altered{place}: {cause:.300}".encode("unicode_escape").decode())


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        # Two readers could take different ones, and see different games.
        if key.lower() in fields:
            raise BadRecord(f"altered: the field {key!a:.40} is given twice")
        fields[key.lower()] = value
    return fields


def _respell(value: Any, key: str = "", depth: int = 0) -> Any:
    if type(value) is str:
        if key in _CARDS:
            try:
                return parse_card(value)
            except ValueError:
                return value  # the replay will name its place
        return value if key in _VERBATIM else value.upper() if key in _CAPITALS else value.lower()
    if depth > _MAX_DEPTH:
        raise BadRecord("not a record: it nests too deeply")
    if type(value) is list:
        return [_respell(item, key, depth + 1) for item in value]
    if type(value) is dict:
        # The keys of `header_digests` are names of fields, but its values are all digests.
        return {
            name: _respell(item, "" if key == "header_digests" else name, depth + 1)
            for name, item in value.items()
            if item is not None
        }
    return value
