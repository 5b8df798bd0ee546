"""The server against RFC 6455, on real sockets. Section numbers are the RFC's."""

import struct

import pytest

from tests.server.peer import metric
from tests.server.raw import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    UPGRADE,
    Raw,
    closing,
    command,
    frame,
    request,
)

LIMIT = 16 * 1024
ASK = command("ping", id="ask")
CREATE = command("create_table")


@pytest.fixture
def raw(server):
    with Raw(server.port) as raw:
        yield raw


@pytest.fixture
def client(raw):
    return raw.upgrade()


def named(cases):
    return [pytest.param(*case if type(case) is tuple else [case], id=name) for name, case in cases.items()]


# 4: the opening handshake.

GOOD_REQUESTS = {
    "plain": request(),
    "a query": request("GET /v1/ws?from=here HTTP/1.1"),
    "a whole URL": request("GET http://localhost/v1/ws HTTP/1.1"),
    "keep-alive first": request(headers=UPGRADE | {"Connection": "keep-alive, Upgrade"}),
    "keep-alive last": request(headers=UPGRADE | {"Connection": "upgrade,keep-alive"}),
    "two lines": request(headers=UPGRADE | {"Connection": ["Upgrade", "keep-alive"]}),
    "any case": request(headers={name.upper(): value for name, value in (UPGRADE | {"Upgrade": "WebSocket"}).items()}),
    "spaces": request(headers={name: f" {value} " for name, value in UPGRADE.items()}),
    "a long cookie": request(headers=UPGRADE | {"Cookie": "a=" + "b" * 63_000}),
    "many headers": request(headers=UPGRADE | {"X-More": ["padding"] * 500}),
    "beyond ASCII": request(headers=UPGRADE | {"Cookie": "name=Åsa"}),
    "an extension": request(headers=UPGRADE | {"Sec-WebSocket-Extensions": "permessage-deflate"}),
}


@pytest.mark.parametrize("data", named(GOOD_REQUESTS))
def test_a_valid_upgrade_is_accepted(raw, data):
    raw.send(data)
    status, headers = raw.response()
    assert (status, headers["upgrade"], headers["connection"]) == (101, "websocket", "Upgrade")
    assert headers["sec-websocket-accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
    assert not {"sec-websocket-extensions", "sec-websocket-protocol"} & headers.keys()
    assert raw.call("ping")["type"] == "pong"


BAD_REQUESTS = {
    "another path": (request("GET /v2/ws HTTP/1.1"), 404),
    "no URL": (request("GET http://[/v1/ws HTTP/1.1"), 404),
    "POST": (request("POST /v1/ws HTTP/1.1"), 405),
    "HTTP 1.0": (request("GET /v1/ws HTTP/1.0"), 505),
    "no host": (request(headers=UPGRADE | {"Host": []}), 400),
    "no key": (request(headers=UPGRADE | {"Sec-WebSocket-Key": []}), 400),
    "two keys": (request(headers=UPGRADE | {"Sec-WebSocket-Key": [UPGRADE["Sec-WebSocket-Key"]] * 2}), 400),
    "a short key": (request(headers=UPGRADE | {"Sec-WebSocket-Key": "c2hvcnQ="}), 400),
    "no base64": (request(headers=UPGRADE | {"Sec-WebSocket-Key": "å" * 12}), 400),
    "a control character": (request(headers=UPGRADE | {"Cookie": "a\x7f\x01"}), 400),
    "a malformed subprotocol": (request(headers=UPGRADE | {"Sec-WebSocket-Protocol": "å;"}), 400),
    "a subprotocol not ours": (request(headers=UPGRADE | {"Sec-WebSocket-Protocol": "continental.v2.json"}), 400),
}


@pytest.mark.parametrize(("data", "status"), named(BAD_REQUESTS))
def test_an_invalid_upgrade_is_refused_with_a_reason(raw, data, status):
    raw.send(data)
    answered, headers = raw.response()
    assert answered == status
    assert len(raw.input.read()) == int(headers["content-length"]) > 0


@pytest.mark.parametrize("version", ["8", "14", []])
def test_a_client_of_another_version_is_told_ours(raw, version):
    raw.send(request(headers=UPGRADE | {"Sec-WebSocket-Version": version}))
    status, headers = raw.response()
    assert (status, headers["sec-websocket-version"]) == (400, "13")


def test_the_first_subprotocol_that_we_speak_is_chosen(raw):
    offered = ["chat", "continental.v1.msgpack, continental.v1.json"]
    raw.send(request(headers=UPGRADE | {"Sec-WebSocket-Protocol": offered}))
    assert raw.response()[1]["sec-websocket-protocol"] == "continental.v1.msgpack"
    raw.send(frame(BINARY, b"\x81\xa4type\xa4ping"))
    assert raw.frame()[0] == BINARY


def test_a_connection_that_has_served_http_can_be_upgraded(raw):
    raw.send(request("GET /healthz HTTP/1.1", {"Host": "localhost"}))
    assert (raw.response()[0], raw.input.read(3)) == (200, b"ok\n")
    assert raw.upgrade().call("ping")["type"] == "pong"


# 5: frames.


@pytest.mark.parametrize("size", [125, 126, 248, 249, LIMIT])
def test_a_command_may_have_any_length_up_to_the_limit(client, size):
    client.send(frame(TEXT, ASK.ljust(size)))
    assert client.reply()["re"] == "ask"


def test_bytes_may_come_one_at_a_time(raw):
    for byte in request():
        raw.send(bytes([byte]))
    assert raw.response()[0] == 101
    for byte in frame(TEXT, ASK.ljust(200)):
        raw.send(bytes([byte]))
    assert raw.reply()["re"] == "ask"


def test_fragments_may_split_a_character_and_have_pings_between_them(client):
    text = command("ping", id="🂡").rjust(LIMIT)
    client.send(frame(TEXT, text[:-4], fin=False) + frame(CONTINUATION, fin=False) + frame(PING, b"p" * 125))
    assert client.frame() == (PONG, b"p" * 125)
    client.send(frame(CONTINUATION, text[-4:]) + frame(TEXT, ASK))
    assert [client.reply()["re"] for _ in range(2)] == ["🂡", "ask"]


def test_pings_are_answered_in_order_and_a_pong_is_not(client):
    pings = [b"", b"\xff\xfe", *(b"%d" % number for number in range(300))]
    client.send(frame(PONG, b"unasked") + b"".join(frame(PING, ping) for ping in pings))
    assert [client.frame() for _ in pings] == [(PONG, ping) for ping in pings]


BAD_TEXTS = {"stray": b"\xff", "overlong": b"\xc0\xaf", "surrogate": b"\xed\xa0\x80", "too high": b"\xf4\x90\x80\x80"}
VIOLATIONS = {
    **{f"reserved bits {bits}": (frame(TEXT, CREATE, reserved=bits), 1002) for bits in (1, 2, 4, 7)},
    "a reserved bit on a ping": (frame(PING, reserved=4), 1002),
    **{f"opcode {opcode}": (frame(opcode, CREATE), 1002) for opcode in (*range(3, 8), *range(11, 16))},
    "unmasked": (frame(TEXT, CREATE, masked=False), 1002),
    **{f"long control {opcode}": (frame(opcode, b"\x03\xe8" + b"x" * 124), 1002) for opcode in (CLOSE, PING, PONG)},
    **{f"split control {opcode}": (frame(opcode, fin=False), 1002) for opcode in (CLOSE, PING, PONG)},
    "nothing to continue": (frame(CONTINUATION, CREATE), 1002),
    "a message within a message": (frame(TEXT, fin=False) + frame(TEXT, CREATE), 1002),
    **{f"{name} in text": (frame(TEXT, b'"%s"' % text), 1007) for name, text in BAD_TEXTS.items()},
    "text that ends in half a character": (frame(TEXT, b"\xe2", fin=False) + frame(CONTINUATION, b"\x82"), 1007),
    "a first fragment that is not UTF-8": (frame(TEXT, b"\xff", fin=False), 1007),
    "a reason that is not UTF-8": (closing(1000, b"\xff"), 1007),
    "half a close code": (frame(CLOSE, b"\x03"), 1002),
    **{f"close code {code}": (closing(code), 1002) for code in (0, 999, 1004, 1005, 1006, 1015, 1016, 2999, 5000)},
    "too big": (frame(TEXT, CREATE.ljust(LIMIT + 1)), 1009),
    "too big in binary": (frame(BINARY, CREATE.ljust(70_000)), 1009),
    "too big in all": (frame(TEXT, CREATE.ljust(LIMIT), fin=False) + frame(CONTINUATION, b" "), 1009),
    "too big by its header": (struct.pack("!BBQ", 0x81, 0xFF, 2**62), 1009),
}


@pytest.mark.parametrize(("data", "code"), named(VIOLATIONS))
def test_a_violation_closes_the_connection_and_only_what_came_before_it_is_carried_out(server, client, data, code):
    def counts():
        return metric(server, "tables_created_total"), metric(server, 'drops_total{reason="too_big"}')

    tables, too_big = counts()
    client.send(frame(TEXT, command("hello", name="Ada")) + data + frame(TEXT, CREATE))
    assert client.reply()["type"] == "welcome"
    assert client.close_code() == code
    assert client.frame() is None
    assert counts() == (tables, too_big + (code == 1009))


# 7: closing.


@pytest.mark.parametrize("code", [1000, 1001, 1003, 1007, 1011, 1012, 3000, 4999])
def test_a_close_is_echoed_after_the_replies_to_what_came_before_it(client, code):
    client.send(frame(TEXT, command("hello", name="Ada")) + closing(code, "å".encode() * 61) + frame(TEXT, ASK))
    assert client.reply()["type"] == "welcome"
    assert client.close_code() == code
    assert client.frame() is None


@pytest.mark.parametrize("before", [b"", frame(TEXT, ASK, fin=False)], ids=["alone", "between fragments"])
@pytest.mark.parametrize("payload", [b"", b"\x03\xe8bye"])
def test_a_close_may_come_at_any_time_and_need_no_code(client, before, payload):
    client.send(before + frame(CLOSE, payload))
    assert [client.frame(), client.frame()] == [(CLOSE, payload), None]
