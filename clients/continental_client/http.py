"""Reading from a server over HTTP."""

import asyncio
import gzip
import zlib
from email.message import Message
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from continental_client.address import Address
from continental_client.errors import CannotConnect, ClientError
from continental_protocol.frames import Error
from continental_protocol.tolerance import convert_tolerantly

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
                return _unpacked(reply.read(), reply.headers)
        except HTTPError as refusal:
            with refusal:
                raise decode(address, _unpacked(refusal.read(), refusal.headers), Error).refusal() from None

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


def _unpacked(body: bytes, headers: Message) -> bytes:
    return gzip.decompress(body) if headers.get("Content-Encoding") == "gzip" else body
