"""`continental serve`."""

import socket
from dataclasses import replace
from ipaddress import ip_network
from typing import Annotated, Literal

from continental_cli.failure import Failure
from continental_cli.storage_options import ArchiveOption, DataDirOption, RedisUrlOption, option, storage_settings
from continental_cli.system import require_local_server
from continental_server.runtime.settings import Limits, Settings, StartupError


def serve(
    host: Annotated[str, option("HOST", "Where to listen; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, option("PORT", "The port; 0 picks a free one.", min=0, max=65535)] = 8765,
    data_dir: DataDirOption = None,
    redis_url: RedisUrlOption = None,
    archive: ArchiveOption = None,
    workers: Annotated[int, option("WORKERS", "Processes that serve the port.", min=1, max=256)] = 1,
    accept_data_loss: Annotated[
        bool, option("ACCEPT_DATA_LOSS", "Start on a Redis that may evict keys or keeps no append-only file.")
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
    from continental_server.app import serve as server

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
            port=port,
            accept_data_loss=accept_data_loss,
            workers=workers,
            trusted_proxies=proxies,
            limits=limits,
            log_level=log_level,
        )
        server.serve(settings, lambda port: print(_banner(settings, port), flush=True))
    except StartupError as error:
        raise Failure(str(error)) from None


def _items(values: list[str] | None) -> list[str]:
    """An option may be repeated, or hold several values with commas between."""
    return [item.strip() for value in values or () for item in value.split(",") if item.strip()]


def _banner(settings: Settings, port: int) -> str:
    host = _own_address() if settings.host in ("0.0.0.0", "::") else settings.host
    place = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    store = "the Redis of --redis-url" if settings.redis_url else settings.data_dir
    return (
        "Continental is ready. Ctrl-C stops it.\n"
        f"  Play in a browser   http://{place}/\n"
        f"  Connect a bot       ws://{place}/v1/ws\n"
        f"  Games are kept in   {store}"
    )


def _own_address() -> str:
    """The address by which others on this machine's network reach it: its first that is not loopback."""
    import psutil

    running = [name for name, state in psutil.net_if_stats().items() if state.isup]
    links = [link for name in running for link in psutil.net_if_addrs().get(name, ()) if link.family == socket.AF_INET]
    return next((link.address for link in links if not link.address.startswith("127.")), "127.0.0.1")
