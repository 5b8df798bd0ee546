"""The address by which others reach this server, and who may be told it."""

import socket
import time
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

import psutil
from websockets.datastructures import Headers

from continental_server.runtime.settings import Settings

LOOK_AGAIN_SECONDS = 5  # a laptop moves from one network to another
# The names of interfaces to containers, virtual machines and tunnels, which a friend in the room is not on.
_VIRTUAL = ("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vboxnet", "veth", "virbr", "vmnet")
_TUNNELS = ("tailscale", "tap", "tun", "utun", "wg", "zt")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


class PublicAddress:
    """Gives each client the URL for its invitations, where that differs from the one that it used.

    The machine's own address may be private, so it is told only to a client on the machine that used no proxy.
    Not every proxy shows in the request, so a server that is known to have one tells nobody.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._own: str | None = None
        self._stale_at = 0.0

    def for_client(self, peer: str, port: int, headers: Headers) -> str | None:
        settings = self._settings
        if settings.public_url or settings.trusted_proxies or not is_everywhere(settings.host):
            return settings.public_url
        if not _is_direct_and_local(peer, headers):
            return None
        if time.monotonic() >= self._stale_at:
            self._own, self._stale_at = own_address(settings.host), time.monotonic() + LOOK_AGAIN_SECONDS
        return self._own and url_of(self._own, port)


def is_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def own_address(host: str) -> str | None:
    """For a server that listens on all of the machine's addresses: the one that others are likeliest to reach."""
    if not is_everywhere(host):
        return None
    families = (socket.AF_INET, socket.AF_INET6) if host == "::" else (socket.AF_INET,)
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = [
        ((name.startswith(_VIRTUAL), name.startswith(_TUNNELS), address.version), str(address))
        for name, links in psutil.net_if_addrs().items()
        for link in links
        if name in running and link.family in families
        if not ((address := ip_address(link.address)).is_loopback or address.is_link_local)
    ]
    return min(ranked, key=lambda choice: choice[0])[1] if ranked else None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_direct_and_local(peer: str, headers: Headers) -> bool:
    """A proxy on this machine shows in a header of its own, or in the name that the browser opened."""
    if any(name.lower().startswith(_PROXY_HEADERS) for name in headers):
        return False
    urls = [*(f"//{host}" for host in headers.get_all("Host")), *headers.get_all("Origin")]
    try:
        return all(map(is_local, [peer, *(urlsplit(url).hostname or "" for url in urls)]))
    except ValueError:
        return False


def is_local(host: str) -> bool:
    """Whether this name or address means the machine that uses it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return address.is_loopback or address.is_unspecified


def own_url(settings: Settings, port: int) -> str:
    """The address to give to people, as far as the server can tell with no request to go by."""
    host = own_address(settings.host) or ("127.0.0.1" if is_everywhere(settings.host) else settings.host)
    return settings.public_url or url_of(host, port)
