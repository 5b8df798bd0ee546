"""Looks for words in all that a server has stored, compressed or not."""

import gzip
import io
import tarfile
import zlib
from contextlib import suppress

import msgpack

from continental_server.store.redis.append_only import CommandReader


def traces(folder, *words):
    """Each of the words that some file under the folder holds, with that file's name."""
    files = [(str(path), path.read_bytes()) for path in folder.rglob("*") if path.is_file()]
    return {(word, name) for name, data in files for part in _parts(data) for word in words if word.encode() in part}


def _parts(data):
    yield data
    inner = []
    if data.startswith(b"\x1f\x8b"):
        with tarfile.open(fileobj=io.BytesIO(gzip.decompress(data))) as tar:
            inner = [tar.extractfile(member).read() for member in tar if member.isfile()]
    elif data.startswith(b"*"):
        inner = [word for command in CommandReader(io.BytesIO(data), len(data)) for word in command if word[:1] == b"x"]
    with suppress(zlib.error):
        inner.append(zlib.decompress(data))
    with suppress(ValueError, TypeError, KeyError):
        inner.append(msgpack.unpackb(data)["log"])
    for part in inner:
        yield from _parts(part)
