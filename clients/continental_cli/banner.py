"""What `continental serve` prints when it is ready."""

import shlex
from urllib.parse import urlsplit

from continental_cli.qr_code import qr_lines
from continental_server.net.public_address import is_local, own_url
from continental_server.runtime.settings import Settings
from continental_server.runtime.version import VERSION


def text(settings: Settings, port: int, is_terminal: bool, club: str = "") -> str:
    """Only a terminal gets the QR code, which would clutter a service's log."""
    url = own_url(settings, port)
    ready = f"Continental is ready on port {port}" if settings.public_url else "Continental is ready"
    store = "the Redis of --redis-url" if settings.redis_url else str(settings.data_dir)
    lines = [
        f"{ready} (version {VERSION}). Ctrl-C stops it.",
        f"  Play in a browser   {url}/",
        f"  Connect a bot       ws{url.removeprefix('http')}/v1/ws",
        f"  Games are kept in   {store}" + (f" and {settings.archive}" if settings.archive else ""),
    ]
    if kept := settings.backups_to_keep(is_club=bool(club)):
        lines += [f"  Daily backups in    {settings.backup_folder} (the last {kept})"]
    if club:
        lines += [f"  A closed club       {club}"]
        lines += [f"  Make an admin with  continental admin invite --admin{_storage(settings)}"]
    elif is_terminal and not is_local(urlsplit(url).hostname or ""):
        lines += ["", "  Friends can scan this with a phone:", *qr_lines(f"{url}/")]
    return "\n".join(lines)


def _storage(settings: Settings) -> str:
    """The options by which an admin command finds this server. A Redis URL may hold a password."""
    if settings.redis_url:
        return " --redis-url URL" + " --archive URL" * bool(settings.archive)
    return f" --data-dir {shlex.quote(str(settings.data_dir))}"
