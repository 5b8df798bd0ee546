"""The address by which a request reached the server."""

import re

from starlette.requests import Request

from continental_server.net.public_address import url_of

_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)


def requested_url(request: Request) -> str:
    """The URL without a path, as the client wrote it, also through a proxy that says what it was.

    Anyone can send these headers, so show the result only to the client that sent them.
    """
    headers = request.headers
    forwarded = dict(re.findall(r'(\w+)="?([^";]*)', _first(headers.get("Forwarded", "")).lower()))
    is_secure = (forwarded.get("proto") or _first(headers.get("X-Forwarded-Proto", "")).lower()) == "https"
    for host in (forwarded.get("host", ""), _first(headers.get("X-Forwarded-Host", "")), headers.get("Host", "")):
        if _HOST.fullmatch(host):
            return f"{'https' if is_secure else 'http'}://{host}"
    return url_of(*request.scope["server"])


def _first(header: str) -> str:
    """What the proxy nearest to the client wrote."""
    return header.partition(",")[0].strip()
