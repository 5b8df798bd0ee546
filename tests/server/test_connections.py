"""Real sockets to a node in this process, where a test can plant a fault and see what is freed."""

import asyncio
import gc
import json
import logging
import threading
import time
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path
from socket import create_server
from types import SimpleNamespace

import pytest
import uvloop
from prometheus_client import REGISTRY
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route
from websockets.server import ServerProtocol

from continental_protocol.errors import Close
from continental_server.net import http_server, websocket
from continental_server.runtime.settings import Limits, Settings
from continental_server.runtime.timer_wheel import TimerWheel
from tests.server.raw import CLOSE, TEXT, UPGRADE, Raw, closing, command, frame, request
from tests.support.deployments import wait_until

DOWNLOAD = request("GET /download HTTP/1.1", {"Host": "localhost"})
DOWNLOAD_BYTES = 1_000_000


class ScriptedSession:
    """Stands in for `Session`. A command's `type` names what it is to do."""

    player = SimpleNamespace(id="ada")

    def __init__(self, node, connection, *_):
        self._connection, self._fail_to_close = connection, False
        node.opened.append(weakref.ref(connection))

    def handle(self, data):
        asked, connection = json.loads(data), self._connection
        match asked["type"]:
            case "fail":
                raise KeyError("planted")
            case "fail_to_close":
                self._fail_to_close = True
            case "close":
                connection.close(Close.RESTART, "å" * 100)
            case "costly":
                connection.charge_time(time.perf_counter() - 0.05)
        connection.outbox.send(json.dumps({"at": time.perf_counter()}).encode().ljust(asked.get("size", 0)))
        if asked["type"] == "later":
            asyncio.get_running_loop().call_soon(connection.resume)
        return asked["type"] != "later"

    def close(self):
        if self._fail_to_close:
            raise KeyError("planted")


@pytest.fixture(scope="module")
def node():
    async def nothing():
        pass

    async def run():
        node.server = http_server.HttpServer(node)
        await node.server.serve([listener])

    budget = SimpleNamespace(connections=0, throttled_until=0.0)
    budgets = SimpleNamespace(of=lambda *_: budget, log_limit=lambda *_: None)
    node = SimpleNamespace(
        settings=Settings(Path()),
        limits=Limits(send_seconds=0.3),
        budgets=budgets,
        liveness_timers=TimerWheel(Limits().silence_seconds),
        connections=0,
        cut_off=False,
        surge=SimpleNamespace(on=False),
        tables=SimpleNamespace(drain=nothing),
        opened=[],
    )
    app = Starlette(routes=[Route("/download", Response(bytes(DOWNLOAD_BYTES)))])
    with pytest.MonkeyPatch.context() as patch, create_server(("127.0.0.1", 0)) as listener:
        patch.setattr(websocket, "Session", ScriptedSession)
        patch.setattr(http_server, "make_app", lambda _: app)
        node.port = listener.getsockname()[1]
        thread = threading.Thread(target=uvloop.run, args=[run()], daemon=True)
        thread.start()
        wait_until(lambda: hasattr(node, "server"))
        yield node
        node.server.should_exit = True
        thread.join()


@pytest.fixture
def client(node):
    with Raw(node.port) as raw:
        yield raw.upgrade()


def faults():
    return REGISTRY.get_sample_value("continental_faults_total", {"where": "connection"})


def not_reading():
    return REGISTRY.get_sample_value("continental_drops_total", {"reason": "not_reading"})


@pytest.mark.parametrize("before", [[], ["later"]], ids=["as it is read", "from the backlog"])
def test_a_fault_is_reported_and_closes_that_connection_alone(node, client, caplog, before):
    count = faults()
    with Raw(node.port) as unlucky:
        unlucky.upgrade().send(b"".join(frame(TEXT, command(kind)) for kind in [*before, "fail", "fail"]))
        assert all(unlucky.reply() for _ in before)
        assert unlucky.close_code() == 1011
    assert client.call("echo")
    assert faults() == count + 1
    assert [record.exc_info[0] for record in caplog.records if record.levelno == logging.ERROR] == [KeyError]


def test_a_fault_in_opening_a_session_is_reported(node, monkeypatch):
    count = faults()
    monkeypatch.setattr(websocket, "Session", lambda *_: {}["planted"])
    with Raw(node.port) as unlucky:
        assert unlucky.upgrade().close_code() == 1011
    assert faults() == count + 1
    wait_until(lambda: node.connections == 0)


def test_a_fault_in_closing_a_session_is_reported(node):
    count = faults()
    with Raw(node.port) as unlucky:
        unlucky.upgrade().call("fail_to_close")
    wait_until(lambda: faults() == count + 1 and node.connections == 0)


def test_a_node_that_is_cut_off_from_storage_refuses_an_upgrade(node, monkeypatch):
    monkeypatch.setattr(node, "cut_off", True)
    with Raw(node.port) as raw:
        raw.send(request())
        assert raw.response()[0] == 503


def test_the_wait_after_a_costly_command_is_kept_on_a_real_socket(client):
    sent_at = time.perf_counter()
    client.send(frame(TEXT, command("costly")) + frame(TEXT, command("echo")))
    assert client.reply()
    assert client.reply()["at"] - sent_at >= 4 * 0.05


@pytest.mark.parametrize("size", [125, 126, 65535, 65536])
def test_a_frame_of_any_length_is_sent_whole(client, size):
    client.send(frame(TEXT, command("echo", size=size)))
    assert len(client.frame()[1]) == size


def test_a_client_that_was_slow_to_read_gets_every_reply(node, monkeypatch):
    monkeypatch.setattr(node, "limits", Limits())
    with Raw(node.port, receive_buffer=4096) as slow:
        slow.upgrade().send(frame(TEXT, command("echo", size=400_000)) * 8)
        assert [len(slow.frame()[1]) for _ in range(8)] == [400_000] * 8


@pytest.mark.parametrize("answer", [closing(1012), b""], ids=["answered", "unanswered"])
def test_our_close_is_the_last_frame_and_the_socket_then_ends(client, monkeypatch, answer):
    monkeypatch.setattr(websocket, "CLOSING_SECONDS", 600 if answer else 0.05)
    client.send(frame(TEXT, command("echo")) + frame(TEXT, command("close")))
    assert client.reply()
    assert client.frame() == (CLOSE, b"\x03\xf4" + "å".encode() * 61)
    client.send(answer)
    assert client.frame() is None


@pytest.mark.parametrize("end", [b"", closing(1000), frame(3)], ids=["gone", "closed", "failed"])
def test_a_connection_holds_no_request_and_is_freed_without_a_full_collection(node, end):
    def alive(kind):
        return sum(type(thing) is kind for thing in gc.get_objects())

    gc.collect()
    gc.freeze()
    gc.disable()
    try:
        with Raw(node.port) as raw:
            raw.send(request(headers=UPGRADE | {"Cookie": "secret"}))
            assert raw.response()[0] == 101 and raw.call("echo")
            assert alive(http_server.HttpConnection) == alive(http_server.Request) == 0
            gc.collect(1)  # as the server does all the time
            raw.send(end)
        wait_until(lambda: node.opened[-1]() is None and not alive(ServerProtocol))
    finally:
        gc.enable()
        gc.unfreeze()


@pytest.mark.parametrize("requests", [1, 5])
def test_a_response_that_nobody_reads_is_dropped(node, requests):
    count = not_reading()
    with Raw(node.port, receive_buffer=4096) as deaf:
        deaf.send(DOWNLOAD * requests)
        state = node.server.server_state
        wait_until(lambda: not_reading() == count + 1 and not state.connections and not state.tasks)
        with pytest.raises(ConnectionResetError):
            deaf.input.read()


def test_a_response_that_is_read_slowly_is_not(node):
    with Raw(node.port, receive_buffer=65536) as slow:
        slow.send(DOWNLOAD)
        assert slow.response()[0] == 200
        for _ in range(40):
            assert len(slow.input.read(DOWNLOAD_BYTES // 40)) == DOWNLOAD_BYTES // 40
            time.sleep(0.012)


@pytest.mark.parametrize(
    "data",
    [b"GET /download HTTP/1.1\r\n" + b"X-More: padding\r\n" * 4000, DOWNLOAD * 200, DOWNLOAD + request()],
    ids=["endless headers", "endless requests", "an upgrade behind a response"],
)
def test_a_request_past_the_bounds_is_cut_off_unanswered(node, data):
    with Raw(node.port) as raw, suppress(ConnectionError):
        raw.send(data)
        assert raw.input.read(1) == b""


def test_the_listeners_of_a_surge_serve_and_are_closed_after_it(node):
    for on, listeners in ((True, 1 + http_server.SURGE_LISTENERS), (False, 1)):
        node.surge.on = on
        wait_until(lambda listeners=listeners: len(node.server.servers) == listeners)
        with ExitStack() as stack:
            for raw in [stack.enter_context(Raw(node.port)) for _ in range(100)]:
                raw.upgrade()
            wait_until(lambda: node.connections == 100)
