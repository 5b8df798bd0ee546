"""The address by which a request reached the server, and whether one of its own pages sent it."""

import re
from urllib.parse import urlsplit

from starlette.requests import Request

from continental_server.net.public_address import url_of

_USUAL_PORTS = {"http": 80, "https": 443}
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


def is_from_own_page(request: Request, public_url: str | None) -> bool:
    """A browser lets no page forge these headers, nor send JSON to another origin that grants no CORS."""
    headers = request.headers
    if headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
        return False
    try:
        origin = origin_of(headers.get("Origin", ""))
        if "Sec-Fetch-Site" in headers:  # browsers send it over TLS, so no proxy's Host matters there
            return headers["Sec-Fetch-Site"] == "same-origin"
        return any(url and origin == origin_of(url) for url in (public_url, requested_url(request)))
    except (KeyError, ValueError):
        return False


def origin_of(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    usual_port = _USUAL_PORTS[parts.scheme]
    return parts.scheme, parts.hostname, parts.port or usual_port


def _first(header: str) -> str:
    """What the proxy nearest to the client wrote."""
    return header.partition(",")[0].strip()
