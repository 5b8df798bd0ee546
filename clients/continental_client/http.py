"""Reading from a server over HTTP."""

import asyncio
import gzip
import zlib
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from continental_client.address import Address
from continental_client.errors import CannotConnect, ClientError
from continental_protocol.frames import Error
from continental_protocol.tolerance import convert_tolerantly
from continental_table.record_reading import MAX_RECORD_BYTES

TIMEOUT_SECONDS = 20

_Page = TypeVar("_Page")


async def fetch(address: Address, *path: str, token: str | None = None, **query: object) -> bytes:
    """The body of `/v1/PATH`. A club asks for a member's `token`. It tries once, and raises as `LeaguePages` does."""
    given = urlencode({name: value for name, value in query.items() if value is not None})
    url = f"{address.server}/v1/{'/'.join(quote(part, safe='') for part in path)}{given and '?'}{given}"
    request = Request(url, headers={"Accept-Encoding": "gzip"})
    if token:
        request.add_unredirected_header("Authorization", f"Bearer {token}")

    def get() -> bytes:
        opener = build_opener(ProxyHandler({} if address.is_local else None))
        try:
            with opener.open(request, timeout=TIMEOUT_SECONDS) as reply:
                return _body(reply)
        except HTTPError as refusal:
            with refusal:
                raise decode(address, _body(refusal), Error).refusal() from None

    try:
        return await asyncio.to_thread(get)
    except (OSError, HTTPException, EOFError, zlib.error) as error:
        cause = getattr(error, "reason", error)
        raise CannotConnect(
            f"cannot connect to {address.server}: {getattr(cause, 'strerror', None) or cause}"
        ) from None


def decode(address: Address, body: bytes, kind: type[_Page]) -> _Page:
    try:
        value: _Page = convert_tolerantly(msgspec.json.decode(body), msgspec.inspect.type_info(kind))
    except (msgspec.MsgspecError, TypeError, KeyError):
        raise ClientError(f"{address.server} gave no page of the league: it may be an older server") from None
    return value


def _body(reply: Any) -> bytes:
    """No answer is larger than a record can be, and a link may lead to any server."""
    stream = gzip.GzipFile(fileobj=reply) if reply.headers["Content-Encoding"] == "gzip" else reply
    if len(body := stream.read(MAX_RECORD_BYTES + 1)) > MAX_RECORD_BYTES:
        raise HTTPException(f"its answer is over {MAX_RECORD_BYTES >> 20} MiB")
    return bytes(body)
