"""A record and its parts as they are written and hashed.

What a later version adds is written only where it is used. So a part comes out the same in every version that holds
it, and its digest can be taken before the record's version is known.
"""

import msgspec
from msgspec import Struct

from continental_table.formats.v1 import record as v1
from continental_table.formats.versions import CannotStore, versions_of

VERSIONS = versions_of(v1.Record)
NEWEST = VERSIONS[-1].number

as_stored = VERSIONS[-1].narrow

_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def canonical(part: object) -> bytes:
    """The JSON that a digest is taken of."""
    return _encode_sorted(as_stored(part))


def lowest_version(record: Struct) -> int:
    """The first version that holds the whole record. Raises `CannotStore` if none does."""
    data = msgspec.json.encode(as_stored(record))
    for version in VERSIONS:
        try:
            msgspec.json.decode(data, type=version.shape)
        except msgspec.ValidationError as error:
            cause = str(error)
        else:
            return version.number
    raise CannotStore(f"no version of a record holds this game: {cause}")
