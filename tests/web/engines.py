"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Each is given a proxy that refuses every connection, so it reaches nothing but loopback.
"""

import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from tests.support.servers import PATIENCE, free_port

FIREFOX = "firefox-esr"
WEBKIT = "WebKitWebDriver"
XVFB = "Xvfb"


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def click_at(x, y):
    """The same in both WebDriver protocols."""
    press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": x, "y": y}, *press]}]


@contextmanager
def running(command, home, env=None, **options):
    """With a home of its own. The browser's own child processes end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | (env or {})
    with (home / f"{command[0]}.log").open("w") as log:
        process = subprocess.Popen(command, env=env, start_new_session=True, **{"stdout": log, "stderr": log} | options)
    with process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def dead_end():
    """A port that is ours, and where nobody listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def wait_for_port(port):
    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    eventually(listening, "the browser to start")


class Firefox:
    """Over WebDriver BiDi, which Firefox speaks itself."""

    def __init__(self, connection):
        self.connection, self.ids = connection, count(1)
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        number = next(self.ids)
        self.connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.connection.recv(PATIENCE))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target, script = {"context": self.context}, f"JSON.stringify(({expression}) ?? null)"
        outcome = self.ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def click(self, x, y):
        self.ask("input.performActions", context=self.context, actions=click_at(x, y))


@contextmanager
def firefox(home):
    port = free_port()
    with dead_end() as proxy:
        prefs = {
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "dom.ipc.processPrelaunch.enabled": False,
            "intl.accept_languages": "en",
        }
        for scheme in ("http", "ssl"):
            prefs |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy}
        (home / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in prefs.items()))
        command = [FIREFOX, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", str(port)]
        with running([*command, "about:blank"], home):
            wait_for_port(port)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=PATIENCE) as connection:
                yield Firefox(connection)


class WebKit:
    """Over classic WebDriver."""

    def __init__(self, port, proxy):
        self.url = f"http://127.0.0.1:{port}/session"
        proxies = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        self.url += "/" + self.ask("", capabilities={"alwaysMatch": {"proxy": proxies}})["sessionId"]

    def ask(self, path, **body):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, json.dumps(body).encode(), PATIENCE) as reply:
            return json.load(reply)["value"]

    def open(self, url):
        self.ask("/url", url=url)

    def evaluate(self, expression):
        return self.ask("/execute/sync", script=f"return ({expression})", args=[])

    def click(self, x, y):
        self.ask("/actions", actions=click_at(x, y))


@contextmanager
def webkit(home):
    port = free_port()
    screen = [XVFB, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with dead_end() as proxy, running(screen, home, stdout=subprocess.PIPE, text=True) as xvfb:
        env = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with running([WEBKIT, f"--port={port}", "--host=127.0.0.1"], home, env | {"NO_AT_BRIDGE": "1"}):
            wait_for_port(port)
            yield WebKit(port, f"127.0.0.1:{proxy}")
