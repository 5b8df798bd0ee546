"""Turns the bytes from a client into websocket messages, as RFC 6455 says. Nothing here does I/O."""

import codecs

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from continental_protocol.codecs import MAX_FRAME_BYTES

# One read can bring 20,000 tiny frames. Parsing them all at once would hold up every other connection.
PARSE_BYTES = 256

CONTINUATION, TEXT, BINARY = Opcode.CONT, Opcode.TEXT, Opcode.BINARY

_TOO_BIG = f"a frame has at most {MAX_FRAME_BYTES} bytes"
_Utf8Decoder = codecs.getincrementaldecoder("utf-8")


class Violation(Exception):
    """The peer broke the protocol or the size limit, and its connection must be closed with this code."""

    def __init__(self, code: CloseCode, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason


class FrameReader:
    """Holds what a client has sent, and gives it out one checked frame at a time.

    The caller feeds it each read, and calls `take` while anything is `pending`. The parsing is done by the core of
    `websockets`. That core also answers a ping or a close as soon as it parses one, which may be before the commands
    ahead of it have had their replies, so its answers are dropped and the caller gives its own, in order.
    """

    __slots__ = ("_core", "_ended", "_fragments", "_parsed", "_unparsed", "pending")

    def __init__(self) -> None:
        self.pending = False
        self._core = ServerProtocol(state=State.OPEN, max_size=(None, MAX_FRAME_BYTES))
        self._ended = False
        self._unparsed = bytearray()
        self._parsed: list[Frame] = []  # the next one is last
        self._fragments: _Fragments | None = None

    def feed(self, data: bytes) -> None:
        self._unparsed += data
        self.pending = True

    def take(self) -> Frame | None:
        """The next frame, or None if the rest of it has yet to come. Raises `Violation` where the stream goes wrong.

        A fragment is given as a continuation frame, except the last, in whose place comes the whole message.
        """
        core = self._core
        while not self._parsed:
            if self._ended:
                return self._explain_end()
            if not self._unparsed:
                self.pending = False
                return None
            core.receive_data(self._unparsed[:PARSE_BYTES])
            del self._unparsed[:PARSE_BYTES]
            self._parsed = core.events_received()[::-1]  # type: ignore[assignment]  # once open, all are frames
            self._ended = bool(core.data_to_send()) and core.close_expected()  # it answers whatever ends it
        frame = self._parsed.pop()
        self.pending = bool(self._parsed or self._unparsed or self._ended)
        try:
            if not frame.fin or frame.opcode is CONTINUATION:
                return self._join(frame)
            if frame.opcode is TEXT:
                str(frame.data, "utf-8")
        except UnicodeDecodeError:
            raise Violation(CloseCode.INVALID_DATA, "a text frame must be UTF-8") from None
        return frame

    def close(self) -> None:
        """Frees the input at once. The core refers to itself, and would wait for a full garbage collection."""
        vars(self._core).clear()
        self._unparsed, self._parsed, self._fragments, self.pending = bytearray(), [], None, False

    def _join(self, fragment: Frame) -> Frame:
        message = self._fragments = self._fragments or _Fragments(fragment.opcode)
        message.add(fragment)
        if not fragment.fin:
            return Frame(CONTINUATION, b"")
        self._fragments = None
        return Frame(message.opcode, bytes(message.data))

    def _explain_end(self) -> Frame:
        """Raises why the core has stopped, unless it was for a close between two fragments, which RFC 6455 allows."""
        self._core.receive_eof()
        end = self._core.close_exc
        if end.rcvd:
            return Frame(Opcode.CLOSE, b"" if end.rcvd.code == CloseCode.NO_STATUS_RCVD else end.rcvd.serialize())
        assert end.sent
        code = CloseCode(end.sent.code)
        raise Violation(code, _TOO_BIG if code is CloseCode.MESSAGE_TOO_BIG else end.sent.reason)


class _Fragments:
    """A message that is coming in pieces, checked as it grows."""

    def __init__(self, opcode: Opcode) -> None:
        self.opcode = opcode
        self.data = bytearray()
        self._decoder = _Utf8Decoder()

    def add(self, fragment: Frame) -> None:
        self.data += fragment.data
        if len(self.data) > MAX_FRAME_BYTES:
            raise Violation(CloseCode.MESSAGE_TOO_BIG, _TOO_BIG)
        if self.opcode is TEXT:
            self._decoder.decode(fragment.data, final=fragment.fin)
