"""What `continental serve` prints when it is ready."""

from urllib.parse import urlsplit

from continental_cli.qr_code import qr_lines
from continental_server.net.public_address import is_everywhere, is_local, own_address, url_of
from continental_server.runtime.settings import Settings
from continental_server.runtime.version import VERSION


def text(settings: Settings, port: int, is_terminal: bool) -> str:
    """Only a terminal gets the QR code, which would clutter a service's log."""
    host = own_address(settings.host) or ("127.0.0.1" if is_everywhere(settings.host) else settings.host)
    url = settings.public_url or url_of(host, port)
    ready = f"Continental is ready on port {port}" if settings.public_url else "Continental is ready"
    store = "the Redis of --redis-url" if settings.redis_url else str(settings.data_dir)
    lines = [
        f"{ready} (version {VERSION}). Ctrl-C stops it.",
        f"  Play in a browser   {url}/",
        f"  Connect a bot       ws{url.removeprefix('http')}/v1/ws",
        f"  Games are kept in   {store}" + (f" and {settings.archive}" if settings.archive else ""),
    ]
    if is_terminal and not is_local(urlsplit(url).hostname or ""):
        lines += ["", "  Friends can scan this with a phone:", *qr_lines(f"{url}/")]
    return "\n".join(lines)
