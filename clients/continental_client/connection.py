"""One player's line to a server: it comes back by itself, and matches replies to commands."""

import asyncio
import itertools
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import msgspec
from msgspec.structs import replace
from websockets import ConnectionClosed, InvalidHandshake, Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from continental_client.address import Address
from continental_client.errors import CannotConnect, ClientError, Closed, OutcomeUnknown
from continental_client.waiting import LONGEST_DELAY, Gate, backoff
from continental_protocol.codecs import MAX_FRAME_BYTES, MSGPACK
from continental_protocol.commands import Command, CommandId, Hello, type_of
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import AnyFrame, Error, Renamed, Snapshot, Update, Welcome

OPEN_SECONDS = 10
CODE_SECONDS = 60
PING_SECONDS = 10
LONGEST_ONE_WAY_SECONDS = 0.2  # a slower round trip was held up on the way there or back, and nobody knows which
MAX_INCOMING_BYTES = 32 * 2**20  # a snapshot may carry a whole game's history

log = logging.getLogger("continental_client")


class Follower(Protocol):
    """What the connection tells a table. None of these may block."""

    def receive(self, frame: Snapshot | Update) -> None: ...
    def hear(self, frame: AnyFrame) -> None: ...
    def enter(self) -> None: ...
    def failed(self, failure: Exception) -> None: ...


class Listener(Protocol):
    """Hears each frame that comes unasked, other than a table's steps, and each new `Welcome`. It may not block."""

    def receive(self, frame: AnyFrame) -> None: ...
    def failed(self, failure: Exception) -> None: ...


class Connection:
    """The socket behind a `Client`. It reconnects, matches replies to commands, and hands each table its frames."""

    welcome: Welcome

    def __init__(self, address: Address, hello: Hello, patience: float | None) -> None:
        self.address = address
        self.online = Gate()
        self.followers: dict[str, Follower] = {}
        self.listeners: list[Listener] = []
        self._hello = hello
        self._patience = patience
        self._ids = itertools.count(1)
        self._replies: dict[CommandId, asyncio.Future[AnyFrame | None]] = {}
        self._clock_offset = 0.0
        self._code_sent_at: float | None = None

    async def open(self) -> None:
        """Tries once: a server that never answered is more likely a wrong address than an outage.

        Only a code or an invitation that has been sent is tried again, since the server may have used it up.
        """
        for delay in backoff():
            try:
                await self._dial()
                break
            except CannotConnect:
                if self._code_sent_at is None or time.monotonic() - self._code_sent_at > CODE_SECONDS:
                    raise
            await asyncio.sleep(delay)
        self._keeper = asyncio.create_task(self._keep())

    async def close(self) -> None:
        self._fail(Closed("the client is closed"))
        self._keeper.cancel()
        await asyncio.wait([self._keeper])
        await self._socket.close()

    def now(self) -> int:
        """The server's time, in milliseconds."""
        return round(time.monotonic() * 1000 + self._clock_offset)

    async def request(
        self, command: Command | Callable[[], Command], *, repeatable: bool = True, gate: Gate | None = None
    ) -> AnyFrame:
        """Sends the command until it is answered. A function makes it afresh for each attempt."""
        delays, began = backoff(), time.monotonic()
        while True:
            await (gate or self.online).wait()
            sent = command() if callable(command) else command
            reply = await self._send(sent)
            if not isinstance(reply, Error | None):
                return reply
            if reply and (not _is_passing(reply) or self._out_of_patience(began)):
                raise reply.refusal()
            if not repeatable and not (reply and reply.code == Code.RATE_LIMITED):
                cause = "the server's storage did not answer" if reply else "the connection was lost"
                raise OutcomeUnknown(f"`{type_of(sent)}` may or may not have been carried out: {cause}")
            if reply:
                log.info("`%s` will be sent again: %s", type_of(sent), reply.message)
                await asyncio.sleep(next(delays))

    async def _send(self, command: Command) -> AnyFrame | None:
        """Gives None if the connection is lost before the reply."""
        number = next(self._ids)
        data = MSGPACK.encode(replace(command, id=number))
        if len(data) > MAX_FRAME_BYTES:
            raise Refused(Code.BAD_MESSAGE, f"`{type_of(command)}` is over the limit of {MAX_FRAME_BYTES} bytes")
        reply = self._replies[number] = asyncio.Future[AnyFrame | None]()
        try:
            with suppress(ConnectionClosed):  # the reader sees it too, and settles the reply
                await self._socket.send(data)
            return await reply
        finally:
            del self._replies[number]

    async def _dial(self) -> None:
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                self._socket = socket = await connect(
                    self.address.socket_url,
                    subprotocols=[Subprotocol(MSGPACK.subprotocol)],
                    compression=None,
                    proxy=None if self.address.is_local else True,
                    ping_interval=PING_SECONDS,
                    ping_timeout=PING_SECONDS,
                    close_timeout=1,
                    max_size=MAX_INCOMING_BYTES,
                )
                try:
                    await self._greet(socket)
                except BaseException:
                    socket.transport.abort()
                    raise
        except (OSError, WebSocketException, ImportError) as error:  # a SOCKS proxy needs one more package
            raise CannotConnect(f"cannot connect to {self.address.server}: {_cause(error)}") from None
        self.online.open()

    async def _greet(self, socket: ClientConnection) -> None:
        asked = time.monotonic()
        if self._hello.attempt:
            self._code_sent_at = self._code_sent_at or asked
        await socket.send(MSGPACK.encode(self._hello))
        reply = self._decode(await socket.recv())
        if isinstance(reply, Error) and not _is_passing(reply):
            raise reply.refusal()
        if not isinstance(reply, Welcome):
            cause = reply.message if isinstance(reply, Error) else "it did not answer `hello`"
            raise CannotConnect(f"cannot connect to {self.address.server}: {cause}")
        self.welcome, self._hello = reply, Hello(token=reply.token)
        answered = time.monotonic()
        self._clock_offset = reply.at - 1000 * (answered - min((answered - asked) / 2, LONGEST_ONE_WAY_SECONDS))

    async def _keep(self) -> None:
        delays = backoff()
        try:
            while True:
                opened = time.monotonic()
                await self._read()
                self._lose()
                lost = time.monotonic()
                if lost - opened > LONGEST_DELAY:  # a server that drops us at once is not hammered
                    delays = backoff()
                while not self.online.is_open:
                    await asyncio.sleep(next(delays))
                    try:
                        await self._dial()
                    except CannotConnect:
                        if self._out_of_patience(lost):
                            raise
                log.info("connected to %s again", self.address.server)
                self._announce(self.welcome)
        except Exception as failure:
            self._fail(failure)

    def _out_of_patience(self, since: float) -> bool:
        return self._patience is not None and time.monotonic() - since > self._patience

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for data in self._socket:
                frame = self._decode(data)
                if isinstance(frame, Renamed):
                    self.welcome.name = frame.name
                if isinstance(frame, Update | Snapshot):
                    if follower := self.followers.get(frame.table):
                        follower.receive(frame)
                elif frame and frame.re is None:
                    self._announce(frame)
                if frame and frame.re is not None and (reply := self._replies.get(frame.re)) and not reply.done():
                    reply.set_result(frame)

    def _announce(self, frame: AnyFrame) -> None:
        if follower := self.followers.get(getattr(frame, "table", "")):
            follower.hear(frame)
        for listener in self.listeners:
            listener.receive(frame)

    def _decode(self, data: bytes | str) -> AnyFrame | None:
        try:
            return MSGPACK.decode_frame(data)
        except (msgspec.MsgspecError, TypeError, KeyError) as error:
            raise ClientError(f"{self.address.server} does not speak Continental's protocol: {error}") from None

    def _lose(self) -> None:
        log.info("lost the connection to %s; trying again", self.address.server)
        self.online.shut()
        for follower in self.followers.values():
            follower.enter()
        self._abandon_replies()

    def _fail(self, failure: Exception) -> None:
        self.online.fail(failure)
        for follower in list(self.followers.values()):
            follower.failed(failure)
        for listener in self.listeners:
            listener.failed(failure)
        self._abandon_replies()

    def _abandon_replies(self) -> None:
        for reply in self._replies.values():
            if not reply.done():
                reply.set_result(None)


def _is_passing(error: Error) -> bool:
    """Whether the command may well succeed in a moment."""
    return error.code in (Code.RATE_LIMITED, Code.UNAVAILABLE) and not error.limit


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"no answer within {OPEN_SECONDS} seconds"
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    if isinstance(error, InvalidHandshake):
        return f"what answers there is no Continental server, or it is not ready ({error})"
    return str(error)
