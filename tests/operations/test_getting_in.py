"""The address that `serve` prints and that invitations use. Every connection here is to loopback."""

import socket
from ipaddress import ip_network
from types import SimpleNamespace

import psutil
import pytest
import segno
from websockets.datastructures import Headers

from continental_cli import banner
from continental_cli.main import app
from continental_client import connect
from continental_server.net import public_address
from continental_server.runtime.settings import Settings
from tests.client.relay import relayed
from tests.support.servers import Server

PROXIED = [
    {"X-Forwarded-For": "203.0.113.9"},
    {"X-Forwarded-Proto": "https"},
    {"X-Real-IP": "203.0.113.9"},
    {"Forwarded": "for=203.0.113.9"},
    {"Via": "1.1 proxy"},
    {"Origin": "https://cards.example.org"},
    {"Origin": "http://[nonsense"},
]


async def public_url(peers, server, headers=None):
    peer = await peers.open(server, additional_headers=headers)
    return (await peer.call("hello", name="Ada")).get("public_url")


async def test_the_host_who_opened_loopback_invites_by_the_address_that_is_printed(launch, peers):
    if not (address := public_address.own_address("0.0.0.0")):
        pytest.skip("this machine is on no network")
    server = launch(Server, None, "--host", "0.0.0.0")
    url = f"http://{address}:{server.port}"
    assert f"Play in a browser   {url}/" in server.log.read_text() and "\x1b" not in server.log.read_text()
    assert await public_url(peers, server) == await public_url(peers, server, {"Origin": server.url}) == url
    async with connect(server.url) as client:
        table = await client.join(await client.create_table())
        assert table.link == f"{url}/#table={table.id}"
    for headers in PROXIED:
        assert await public_url(peers, server, headers) is None, headers


async def test_a_public_url_is_told_to_everyone_and_none_is_by_default(launch, peers, server):
    behind = launch(Server, env={"CONTINENTAL_PUBLIC_URL": " HTTPS://Cards.Example.org:443/club/"})
    assert "wss://cards.example.org/club/v1/ws" in behind.log.read_text()
    assert await public_url(peers, behind, PROXIED[0]) == "https://cards.example.org/club"
    assert await public_url(peers, server) is None


@pytest.mark.parametrize("url", ["http://cards.example.org/\x1b[2J", "javascript://x", "http://a b"])
async def test_the_sdk_makes_no_link_of_a_public_url_that_is_none(server, url):
    async with relayed(server) as relay:
        relay.edit = lambda frame: frame | {"public_url": url} if frame["type"] == "welcome" else frame
        async with connect(relay.url) as client:
            assert (await client.join(await client.create_table())).link.startswith(f"http://{relay.url}/#")


def on_networks(monkeypatch, **addresses):
    def link(address):
        return SimpleNamespace(family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address)

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: [link(a)] for name, a in addresses.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in addresses})


@pytest.mark.parametrize(
    ("host", "addresses", "chosen"),
    [
        ("0.0.0.0", {"docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.5"}, "192.168.1.5"),
        ("0.0.0.0", {"down": "10.0.0.2", "eth1": "169.254.3.4", "tailscale0": "100.64.0.7"}, "100.64.0.7"),
        ("::", {"eth0": "fd00::5", "eth1": "192.168.1.5"}, "192.168.1.5"),
        ("::", {"eth0": "fe80::1%eth0", "eth1": "fd00::5"}, "fd00::5"),
        ("0.0.0.0", {"eth0": "fd00::5"}, None),
        ("127.0.0.1", {"eth0": "192.168.1.5"}, None),
    ],
)
def test_the_address_is_one_that_a_friend_can_reach(monkeypatch, host, addresses, chosen):
    on_networks(monkeypatch, lo="127.0.0.1", **addresses)
    assert public_address.own_address(host) == chosen


@pytest.mark.parametrize(
    ("peer", "host", "told"),
    [
        ("::ffff:127.0.0.1", "localhost:80", "http://[fd00::5]:80"),
        ("::1", "[::1]:80", "http://[fd00::5]:80"),
        ("127.0.0.1", "cards.example.org", None),
        ("203.0.113.9", "127.0.0.1:80", None),
    ],
)
def test_only_this_machine_is_told_its_address(monkeypatch, tmp_path, peer, host, told):
    on_networks(monkeypatch, eth0="fd00::5")
    address = public_address.PublicAddress(Settings(tmp_path, host="::"))
    assert address.for_client(peer, 80, Headers(Host=host)) == told


def test_a_server_with_a_proxy_tells_nobody_since_the_proxy_may_add_no_header(monkeypatch, tmp_path):
    on_networks(monkeypatch, eth0="192.168.1.5")
    settings = Settings(tmp_path, host="0.0.0.0", trusted_proxies=(ip_network("127.0.0.1"),))
    assert public_address.PublicAddress(settings).for_client("127.0.0.1", 80, Headers(Host="127.0.0.1")) is None


def test_a_terminal_gets_a_qr_code_of_the_address(monkeypatch, tmp_path):
    on_networks(monkeypatch, eth0="192.168.1.5")
    assert "█" not in banner.text(Settings(tmp_path), 8765, is_terminal=True)
    shown = banner.text(Settings(tmp_path, host="0.0.0.0"), 8765, is_terminal=True)
    lines = [[block for block in line if block in " ▀▄█"][2:] for line in shown.splitlines() if "\x1b" in line]
    dark = [[block not in light for block in line] for line in lines for light in ("▀█", "▄█")]
    code = [list(map(bool, row)) for row in segno.make_qr("http://192.168.1.5:8765/").matrix_iter()]
    assert dark[: len(code)] == code


def test_the_port_that_kubernetes_sets_for_a_service_of_our_name_is_passed_over(monkeypatch):
    ports = []
    monkeypatch.setattr("continental_server.app.serve.serve", lambda settings, _: ports.append(settings.port))
    for value in ("tcp://10.0.0.11:80", "udp://10.0.0.11:80", "sctp://[fd00::1]:80", " 9000 "):
        monkeypatch.setenv("CONTINENTAL_PORT", value)
        app(["serve"], standalone_mode=False)
    assert ports == [8765, 8765, 8765, 9000]
