"""`continental serve`."""

import re
import sys
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

import typer

from continental_cli.failure import Failure
from continental_cli.storage_options import ArchiveOption, DataDirOption, RedisUrlOption, option, storage_settings
from continental_cli.system import require_local_server
from continental_protocol.text import MAX_LABEL, clean_text
from continental_server.runtime.settings import BACKUPS_KEPT, Limits, StartupError

DEFAULT_PORT = "8765"


def _port(context: typer.Context, text: str) -> str:
    """Kubernetes and Docker's links set CONTINENTAL_PORT=tcp://ADDRESS:PORT beside a service called continental."""
    source = context.get_parameter_source("port")
    if source and source.name == "ENVIRONMENT" and text.startswith(("tcp://", "udp://", "sctp://")):
        return DEFAULT_PORT
    if not re.fullmatch(r"[0-9]{1,5}", text.strip()) or int(text) > 65535:
        raise typer.BadParameter(f"{text!r} is not a number from 0 to 65535")
    return text


def serve(
    host: Annotated[str, option("HOST", "Where to listen; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[str, option("PORT", "The port; 0 picks a free one.", callback=_port, metavar="N")] = str(
        DEFAULT_PORT
    ),
    public_url: Annotated[
        str | None, option("PUBLIC_URL", "The address in invitations, for a server behind a proxy.", metavar="URL")
    ] = None,
    club: Annotated[
        str | None, option("CLUB", "Close the server to all but invited members. It then stays closed.", metavar="NAME")
    ] = None,
    open_metrics: Annotated[bool, option("OPEN_METRICS", "Serve /metrics to anybody, even at a club.")] = False,
    data_dir: DataDirOption = None,
    redis_url: RedisUrlOption = None,
    archive: ArchiveOption = None,
    backup_dir: Annotated[
        Path | None,
        option("BACKUP_DIR", "Back up to this folder daily. A club does by default, to `backups`.", metavar="DIR"),
    ] = None,
    keep_backups: Annotated[
        int | None,
        option("KEEP_BACKUPS", f"Daily backups to keep: {BACKUPS_KEPT} by default, 0 for none.", min=0, metavar="N"),
    ] = None,
    workers: Annotated[int, option("WORKERS", "Processes that serve the port.", min=1, max=256)] = 1,
    accept_data_loss: Annotated[
        bool, option("ACCEPT_DATA_LOSS", "Start on a Redis that keeps no append-only file.")
    ] = False,
    trusted_proxy: Annotated[
        list[str] | None, option("TRUSTED_PROXY", "An address or network whose X-Forwarded-For counts.", metavar="NET")
    ] = None,
    rate_limits: Annotated[
        Literal["on", "off"], option("RATE_LIMITS", "Off is for load tests.", case_sensitive=False)
    ] = "on",
    limit: Annotated[list[str] | None, option("LIMIT", "Change a limit.", metavar="NAME=NUMBER")] = None,
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], option("LOG_LEVEL", "How much to log.", case_sensitive=False)
    ] = "info",
) -> None:
    """Run the game server, with the web table."""
    require_local_server("run `continental serve` in WSL or Docker, and connect to it from here")
    from continental_cli import banner
    from continental_server.app import serve as server

    if redis_url and (backup_dir or keep_backups):
        raise Failure("daily backups are for a server that runs its own Redis: back that of --redis-url up yourself")
    try:
        proxies = tuple(ip_network(proxy, strict=False) for proxy in _items(trusted_proxy))
    except ValueError as error:
        raise Failure(f"--trusted-proxy: {error}") from None
    try:
        limits = Limits() if rate_limits == "on" else Limits().without_rates()
        for assignment in _items(limit):
            limits = limits.changed(assignment)
        settings = replace(
            storage_settings(data_dir, redis_url, archive),
            host=host,
            port=int(port),
            public_url=_public_url(public_url),
            club=_club_name(club),
            open_metrics=open_metrics,
            backup_dir=backup_dir,
            keep_backups=keep_backups,
            accept_data_loss=accept_data_loss,
            workers=workers,
            trusted_proxies=proxies,
            limits=limits,
            log_level=log_level,
        )
        is_terminal = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
        server.serve(settings, lambda port, club: print(banner.text(settings, port, is_terminal, club), flush=True))
    except StartupError as error:
        raise Failure(str(error)) from None


def _items(values: list[str] | None) -> list[str]:
    """An option may be repeated, or hold several values with commas between."""
    return [item.strip() for value in values or () for item in value.split(",") if item.strip()]


def _club_name(text: str | None) -> str | None:
    """A blank one is refused, since whoever gave it meant the server to be closed."""
    try:
        return None if text is None else clean_text(text, "--club", MAX_LABEL)
    except ValueError as error:
        raise Failure(str(error)) from None


def _public_url(text: str | None) -> str | None:
    if not text:
        return None
    from continental_client import Address, BadAddress

    with suppress(BadAddress):
        if re.fullmatch(r"https?://[^\s?#]+", text.strip(), re.IGNORECASE) and text.strip().isprintable():
            return Address.parse(text).server
    raise Failure("--public-url takes the address that players open, such as https://cards.example.org")
