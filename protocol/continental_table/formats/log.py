"""Turns the entries of a table's log into stored bytes, and back."""

import msgspec

from continental_table.entries import AnyEntry

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(AnyEntry).decode


class UnknownFormat(Exception):
    """A later release wrote the entry. Refuse the whole table: without the entry it would be another game."""


def encode_entry(entry: AnyEntry) -> tuple[bytes, bytes]:
    """The number of the entry's format, in ASCII, and its data. Store both."""
    return b"1", _encode(entry)


def decode_entry(version: bytes, data: bytes) -> AnyEntry:
    """Raises `UnknownFormat` for an entry that this release cannot read whole."""
    if version != b"1":
        raise UnknownFormat(f"the table has an entry of format {version.decode()}: upgrade this server")
    entry: AnyEntry = _decode(data)
    return entry
