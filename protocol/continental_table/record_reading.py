"""Reads a record as people save it, or says why the file is none."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from continental_rules.cards import parse_card
from continental_table.formats.record import NEWEST
from continental_table.json_scanner import Scanner, TooLong
from continental_table.record import FORMAT

T = TypeVar("T")

MAX_RECORD_BYTES = 64 * 1024 * 1024
# Parsed JSON can take thirty times its length, so these lists are read an item at a time. No game reaches the limits.
_LONG_LISTS = ("steps", "claims")
_MAX_ITEMS = MAX_RECORD_BYTES // 100  # in one of them: a step takes 100 bytes at least
_MAX_PART = 1024 * 1024  # characters in one item, and in all the other fields together
_MAX_DEPTH = 10

_VERBATIM = {"table", "name", "entropy", "contributions"}
_CARDS = {"card", "cards", "upcard", "wild", "hand", "hands", "melds", "decks", "stacked"}
_CAPITALS = {"rank", "suit"}


class BadRecord(ValueError):
    """The file is no record, or not the record of a game as it was played. The message is one safe line."""


class RecordText:
    """A file's JSON, spelt as `encode_record` would spell it, and without nulls. Raises `BadRecord`.

    In `fields` the lists `steps` and `claims` are empty: `items` gives what they hold.
    """

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_RECORD_BYTES:
            raise BadRecord(f"too large for a record: the limit is {MAX_RECORD_BYTES >> 20} MiB")
        self._starts: dict[str, list[int]] = {name: [] for name in _LONG_LISTS}
        try:
            self._text = data.decode("utf-8-sig")
            fields = _fields(self._scan())
        except UnicodeDecodeError:
            raise BadRecord("not UTF-8 text: if it is a record, save it again as UTF-8") from None
        except RecursionError:
            raise BadRecord("not a record: it nests too deeply") from None
        except TooLong as error:
            raise BadRecord(f"not a record: {error}") from None
        except BadRecord:
            raise
        except ValueError as error:
            raise BadRecord(f"not a record, or cut short: it is not JSON ({error})") from None
        if _respell(fields.get("format")) != FORMAT:
            raise BadRecord(f'not a record: it lacks "format": "{FORMAT}"')
        _check_version(fields.get("version"))
        self.fields: dict[str, Any] = _respell(fields)

    def items(self, name: str) -> Iterator[Any]:
        for start in self._starts[name]:
            try:
                yield _respell(self._value_at(start), name, 2)
            except RecursionError:
                raise BadRecord("not a record: it nests too deeply") from None

    def _scan(self) -> list[tuple[str, Any]]:
        scanner, room, pairs = Scanner(self._text), _MAX_PART, []
        if not scanner.sees("{"):
            scanner.value(room)
            return []
        for _ in scanner.members("{", "}"):
            key_start = scanner.position
            key = scanner.key(room)
            start, value = scanner.position, []
            if key.lower() in _LONG_LISTS and scanner.sees("["):
                self._scan_items(scanner, key.lower())
                room -= start - key_start
            else:
                scanner.value(room)
                value = self._value_at(start)
                room -= scanner.position - key_start
            pairs.append((key, value))
        scanner.finish()
        return pairs

    def _scan_items(self, scanner: Scanner, name: str) -> None:
        starts = self._starts[name]
        for _ in scanner.members("[", "]"):
            if len(starts) == _MAX_ITEMS:
                raise TooLong(f"it has more than {_MAX_ITEMS} {name}")
            starts.append(scanner.position)
            scanner.value(_MAX_PART)

    def _value_at(self, start: int) -> Any:
        return _decoder.raw_decode(self._text, start)[0]


def convert(written: Any, kind: type[T], path: str = "", step: int | None = None) -> T:
    """The part of a file at `path`, as the type that it should have."""
    try:
        return msgspec.convert(written, kind)
    except ValueError as error:
        cause, found, within = str(error).rpartition(" - at `$")
        place = (path + within.rstrip("`")).lstrip(".") if found else path
        raise altered(place, cause if found else str(error), step) from None


def altered(path: str, cause: str, step: int | None = None) -> BadRecord:
    """`path` is such as `rules.players`. With a `step`, it is a path within that step."""
    place = f" at `{path:.100}`" if path else ""
    if step:
        place = f" at step {step}" + (f", in `{path:.100}`" if path else "")
    return BadRecord(f"altered{place}: {cause:.300}".encode("unicode_escape").decode())


def _check_version(version: Any) -> None:
    if type(version) is not int or not 1 <= version <= NEWEST:
        advice = "upgrade Continental to read it" if type(version) is int and version > NEWEST else "it was altered"
        shown = "no number" if isinstance(version, list | dict) else f"{version!a:.20}"
        raise BadRecord(f"its `version` is {shown}, and this program reads versions 1 to {NEWEST}: {advice}")


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        # Two readers could take different ones, and see different games.
        if key.lower() in fields:
            raise BadRecord(f"altered: the field {key!a:.40} is given twice")
        fields[key.lower()] = value
    return fields


_decoder = json.JSONDecoder(object_pairs_hook=_fields)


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
