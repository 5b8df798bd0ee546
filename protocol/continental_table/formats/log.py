"""Turns the entries of a table's log into stored bytes, and back."""

import msgspec
from msgspec.msgpack import Decoder, Encoder

from continental_protocol.view import Timing
from continental_rules.ruleset import RuleSet
from continental_table.entries import AnyEntry, Created
from continental_table.formats.v1 import entries as v1
from continental_table.formats.versions import CannotStore, versions_of

VERSIONS = versions_of(v1.AnyEntry)

_encode = Encoder().encode
_decode = Decoder(AnyEntry).decode
# Decoding as a version's shape fails on any field, word or entry that the version lacks.
_checks = {b"%d" % version.number: Decoder(version.shape).decode for version in VERSIONS}
_writers = [(label, version.narrow, _checks[label]) for label, version in zip(_checks, VERSIONS, strict=True)]


class UnknownFormat(Exception):
    """A later release wrote the entry. Refuse the whole table: without the entry it would be another game."""


def encode_entry(entry: AnyEntry) -> tuple[bytes, bytes]:
    """The number, in ASCII, of the lowest version that holds the entry, and its data. Store both.

    Raises `CannotStore` if no version holds it, which is a fault in this program.
    """
    for label, narrow, check in _writers:
        try:
            data = _encode(narrow(entry))
            check(data)
        except (CannotStore, ValueError) as error:
            cause = str(error)
        else:
            return label, data
    raise CannotStore(f"no version of the log holds this {type(entry).__name__}: {cause}")


def decode_entry(version: bytes, data: bytes) -> AnyEntry:
    """Raises `UnknownFormat` for an entry that this release cannot read whole."""
    check = _checks.get(version)
    if not check:
        number, newest = version.decode(errors="replace"), VERSIONS[-1].number
        raise UnknownFormat(f"the table has an entry of format {number}, and this server reads 1 to {newest}")
    try:
        check(data)
    except msgspec.DecodeError as error:
        raise UnknownFormat(f"the table has an entry that is not of format {version.decode()}: {error}") from None
    entry: AnyEntry = _decode(data)
    return entry


def encode_rules(rules: RuleSet) -> tuple[bytes, bytes]:
    """A rule set by itself, as the first entry of a log would hold it."""
    return encode_entry(Created(rules, Timing(), ""))


def decode_rules(version: bytes, data: bytes) -> RuleSet:
    entry = decode_entry(version, data)
    assert isinstance(entry, Created)
    return entry.rules
