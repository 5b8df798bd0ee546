"""The manual's nginx and Caddy examples, run as they stand but for the ports and the certificate."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
import urllib.error
import urllib.request
from contextlib import suppress

import pytest

from tests.docs.pages import blocks
from tests.server.peer import soon
from tests.support.deployments import ask
from tests.support.manual import ROOT
from tests.support.servers import PATIENCE, Process, Redis, Server, free_port

CADDY_ALONE = "{\nadmin off\nauto_https off\nskip_install_trust\nocsp_stapling off\ndefault_bind 127.0.0.1\n}\n"
FIRST, SECOND = "https://first.example", "https://second.example"  # by which a `welcome` tells which node sent it


def program(name):
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    if not path:
        (pytest.fail if os.environ.get("SKIP_NOTHING") else pytest.skip)(f"the proxy examples need {name}")
    return path


def example(language, nodes, changes):
    (text,) = blocks("docs/operate/proxy.md", language)
    ports = {"127.0.0.1:8765": f"127.0.0.1:{nodes[0].port}", "127.0.0.1:8766": f"127.0.0.1:{nodes[1].port}"}
    for old, new in (ports | changes).items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class Proxy(Process):
    def __init__(self, folder, port, command, env=None):
        super().__init__(folder, port, command, env)
        self.ws_url = f"wss://127.0.0.1:{port}/v1/ws"
        self.tls = ssl.create_default_context(cafile=folder / "cards.pem")
        self.tls.verify_flags &= ~ssl.VERIFY_X509_STRICT

    def status(self, path):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self.tls)
        try:
            url = f"https://127.0.0.1:{self.port}{path}"
            with urllib.request.build_opener(*handlers).open(url, timeout=PATIENCE) as reply:
                return reply.status
        except urllib.error.HTTPError as refusal:
            return refusal.code

    def ready(self):
        with suppress(OSError):
            return self.status("/healthz") == 200


def nginx(folder, nodes):
    port, config = free_port(), folder / "nginx.conf"
    site = example("nginx", nodes, {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl": folder})
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
    config.write_text(f"{alone} http {{ access_log off; {scratch}\n{site}}}")
    return Proxy(folder, port, [program("nginx"), "-e", "stderr", "-c", config])


def caddy_home(folder):
    return dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))


def caddy(folder, nodes):
    """With a certificate of ours it asks no authority for one."""
    port, config = free_port(), folder / "Caddyfile"
    ours = f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls {folder}/cards.pem {folder}/cards.key"
    config.write_text(CADDY_ALONE + example("caddyfile", nodes, {"cards.example.org {": ours}))
    return Proxy(folder, port, [program("caddy"), "run", "--config", config], caddy_home(folder))


async def nodes_reached(peers, proxy):
    """By four new connections. None stands for one that got no `welcome`."""

    async def reached():
        with suppress(Exception):
            peer = await peers.open(proxy, ssl=proxy.tls)
            return (await peer.call("hello", name="Ada"))["public_url"]

    return {await reached() for _ in range(4)}


async def settles_on(peers, proxy, nodes):
    async def look():
        while [await nodes_reached(peers, proxy) for _ in range(2)] != [nodes] * 2:
            await asyncio.sleep(0.1)

    await soon(look())


def make_certificate(folder):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout cards.key -out cards.pem"
    names = "-subj /CN=cards -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{make} {names}".split(), cwd=folder, check=True, capture_output=True)


async def test_the_examples_send_clients_only_to_nodes_that_are_ready(launch, peers, tmp_path):
    program("nginx"), program("caddy")
    make_certificate(tmp_path)
    redis = launch(Redis, "--user", "first", "on", ">secret", "~*", "&*", "+@all")
    first = launch(Server, redis.url.replace("//", "//first:secret@"), "--public-url", FIRST)
    second = launch(Server, redis, "--public-url", SECOND)
    proxies = [launch(kind, (first, second)) for kind in (nginx, caddy)]
    for proxy in proxies:
        await settles_on(peers, proxy, {FIRST, SECOND})
        assert [proxy.status(path) for path in ("/", "/v1/tables")] == [200, 200]
        assert {proxy.status(path) for path in ("/metrics", "/metrics?x", "/%6detrics", "//metrics")} == {404}

    ask(redis, "ACL", "SETUSER", "first", "off")
    ask(redis, "CLIENT", "KILL", "USER", "first")
    for proxy in proxies:
        await settles_on(peers, proxy, {SECOND})
        assert {proxy.status("/v1/tables") for _ in range(4)} == {200}
    assert [first.get(path)[0] for path in ("/healthz", "/readyz")] == [200, 503]

    ask(redis, "ACL", "SETUSER", "first", "on")
    second.stop()
    for proxy in proxies:
        await settles_on(peers, proxy, {FIRST})
    first.stop()
    assert proxies[0].status("/v1/ws") == 503


async def test_the_files_for_one_machine_let_the_server_see_each_players_address(launch, peers, tmp_path):
    unit = re.search(r"^Environment=(.*)", (ROOT / "deploy/continental.service").read_text(), re.MULTILINE)[1]
    env = dict(word.split("=") for word in unit.split()) | {"CONTINENTAL_CLUB": ""}  # as Compose gives it, if unset
    server, port = launch(Server, None, "--limit", "connections_per_address=1", env=env), free_port()
    (tmp_path / "Caddyfile").write_text(f"{CADDY_ALONE}import {ROOT}/deploy/Caddyfile")
    env = {"DOMAIN": f"http://127.0.0.1:{port}", "UPSTREAM": f"127.0.0.1:{server.port}"} | caddy_home(tmp_path)
    proxy = Server(tmp_path, env=env)
    proxy.command, proxy.url = [program("caddy"), "run", "--config", tmp_path / "Caddyfile"], env["DOMAIN"]
    proxy.ws_url = f"ws://127.0.0.1:{port}/v1/ws"
    launch(lambda _: proxy)
    assert proxy.get("/metrics")[0] == 404
    for address in ("127.0.0.2", "127.0.0.3"):
        assert (await peers.hello(proxy, local_addr=(address, 0))).token

    compose = (ROOT / "deploy/compose.yaml").read_text()
    trusted, caddys = re.findall(r"(?:TRUSTED_PROXY|ipv4_address): (\S+)", compose)
    assert trusted == caddys
