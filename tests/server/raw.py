"""A client that writes the bytes of HTTP and RFC 6455 itself, so that it can also write wrong ones."""

import json
import socket
import struct

from tests.server.peer import PATIENCE

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
MASK = b"\x12\x34\x56\x78"
UPGRADE = {
    "Host": "localhost",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def frame(opcode, payload=b"", fin=True, reserved=0, masked=True):
    size, mask_bit = len(payload), 0x80 * masked
    if size < 126:
        length = bytes([mask_bit | size])
    else:
        length = struct.pack("!BH", mask_bit | 126, size) if size < 65536 else struct.pack("!BQ", mask_bit | 127, size)
    body = MASK + bytes(byte ^ MASK[at % 4] for at, byte in enumerate(payload)) if masked else payload
    return bytes([0x80 * fin | reserved << 4 | opcode]) + length + body


def command(type, **fields):
    return json.dumps({"type": type, **fields}, ensure_ascii=False).encode()


def closing(code, reason=b""):
    return frame(CLOSE, struct.pack("!H", code) + reason)


def request(line="GET /v1/ws HTTP/1.1", headers=UPGRADE):
    """A header's value may be a list, for several lines, or for none."""
    pairs = [(name, one) for name, value in headers.items() for one in (value if type(value) is list else [value])]
    return "\r\n".join([line, *(f"{name}: {value}" for name, value in pairs), "", ""]).encode()


class Raw:
    def __init__(self, port, receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(("127.0.0.1", port))
        self.send = self.socket.sendall
        self.input = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.input.close()
        self.socket.close()

    def response(self):
        """The status and the headers. The body is left to be read."""
        status, headers = int(self.input.readline().split()[1]), {}
        while line := self.input.readline().strip():
            name, _, value = line.decode().partition(": ")
            headers[name.lower()] = value
        return status, headers

    def upgrade(self):
        self.send(request())
        assert self.response()[0] == 101
        return self

    def frame(self):
        """The opcode and the payload, or None at the end. A server's frame is whole, unmasked and of least length."""
        if not (head := self.input.read(2)):
            return None
        size = head[1]
        assert head[0] & 0xF0 == 0x80 and size < 128
        if size >= 126:
            least, size = (126, 65536)[size - 126], int.from_bytes(self.input.read((2, 8)[size - 126]))
            assert size >= least
        return head[0] & 0x0F, self.input.read(size)

    def reply(self):
        opcode, payload = self.frame()
        assert opcode == TEXT
        return json.loads(payload)

    def call(self, type, **fields):
        self.send(frame(TEXT, command(type, **fields)))
        return self.reply()

    def close_code(self):
        """Of the next frame, which must be a close with a reason in UTF-8."""
        opcode, payload = self.frame()
        assert opcode == CLOSE and len(payload) <= 125
        payload[2:].decode()
        return int.from_bytes(payload[:2])
