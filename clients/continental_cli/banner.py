"""What `continental serve` prints when it is ready."""

import io
from urllib.parse import urlsplit

import segno

from continental_server.net.public_address import is_everywhere, is_local, own_address, url_of
from continental_server.runtime.settings import Settings

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def text(settings: Settings, port: int, is_terminal: bool) -> str:
    """Only a terminal gets the QR code, which would clutter a service's log."""
    host = own_address(settings.host) or ("127.0.0.1" if is_everywhere(settings.host) else settings.host)
    url = settings.public_url or url_of(host, port)
    ready = f"Continental is ready on port {port}" if settings.public_url else "Continental is ready"
    store = "the Redis of --redis-url" if settings.redis_url else str(settings.data_dir)
    lines = [
        f"{ready}. Ctrl-C stops it.",
        f"  Play in a browser   {url}/",
        f"  Connect a bot       ws{url.removeprefix('http')}/v1/ws",
        f"  Games are kept in   {store}" + (f" and {settings.archive}" if settings.archive else ""),
    ]
    if is_terminal and not is_local(urlsplit(url).hostname or ""):
        lines += ["", "  Friends can scan this with a phone:", *_qr_code(f"{url}/")]
    return "\n".join(lines)


def _qr_code(url: str) -> list[str]:
    """The blocks are its light parts, so the colours are set whatever the terminal's own are."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return [f"  {_WHITE_ON_BLACK}{line}{_PLAIN}" for line in drawing.getvalue().splitlines()]
