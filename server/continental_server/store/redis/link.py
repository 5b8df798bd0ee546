"""One connection to Redis: pipelined, answered by callbacks in order, and never retried."""

import asyncio
import os
import ssl
from collections import deque
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import hiredis

from continental_server.store.redis.url import Address

CONNECT_SECONDS = 3
NOT_REDIS = "what answers there is not Redis"

Command: TypeAlias = tuple[str | bytes | int, ...]
OnReply: TypeAlias = Callable[[Any], None]

_LOGIN_REFUSALS = {
    "WRONGPASS": "the password or the user is wrong",
    "ERR AUTH <password> called without": "it has no password: take the password out of the URL",
    "ERR max number of clients": "it has too many clients",
}

_INCOMPLETE = object()
_pack = cast("Callable[[Command], bytes]", hiredis.pack_command)


class Unavailable(Exception):
    """Redis did not carry out a command, or may not have. A callback gets this in place of the reply."""


class ReplyError(Unavailable):
    """Redis answered with an error."""


def failure_at(address: Address, error: Exception) -> Unavailable:
    """For an operator to read."""
    if isinstance(error, ssl.SSLCertVerificationError):
        why = f"its certificate is refused ({error.verify_message}): check the host's name and `ssl_ca_certs`"
    elif isinstance(error, ssl.SSLError):
        why = f"TLS failed ({error.reason})"
    elif isinstance(error, OSError) and error.errno:
        why = os.strerror(error.errno) if error.errno > 0 else str(error.strerror)
    elif str(error).startswith("NOAUTH"):
        why = "it asks for a password, and the URL has none for it"
    else:
        why = str(error) or "no answer"
    return Unavailable(f"{address}: {why}")


def settle(future: "asyncio.Future[Any]", reply: object) -> None:
    """An `OnReply` for those who would rather await."""
    if future.done():
        return
    if isinstance(reply, Exception):
        future.set_exception(reply)
    else:
        future.set_result(reply)


def ignore(reply: object) -> None:
    """An `OnReply` for a command that is repeated anyway."""


class Link(asyncio.Protocol):
    """Commands sent in one turn of the event loop share one write, and so one fsync in Redis."""

    def __init__(self) -> None:
        self.alive = False
        self.on_lost: Callable[[], None] = lambda: None
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader(replyError=ReplyError, notEnoughData=_INCOMPLETE)
        self._unsent: list[bytes] = []
        self._waiting: deque[OnReply] = deque()
        self._silent_checks = 0
        self._why_closed = "the connection was closed"

    async def connect(self, address: Address, tls: ssl.SSLContext | None, login: tuple[str, ...], db: int = 0) -> None:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                if address.port is None:
                    await self._loop.create_unix_connection(lambda: self, address.host)
                else:
                    await self._loop.create_connection(lambda: self, address.host, address.port, ssl=tls)
                if login:
                    await self._log_in(login)
                if db:
                    await self.call("SELECT", db)
        except (OSError, Unavailable) as error:
            self.close()
            raise failure_at(address, error) from None

    async def _log_in(self, login: tuple[str, ...]) -> None:
        try:
            await self.call("AUTH", *login)
        except ReplyError as refusal:  # its text may quote the command, password and all
            known = (why for start, why in _LOGIN_REFUSALS.items() if str(refusal).startswith(start))
            raise Unavailable(next(known, "it refuses to take a password")) from None

    def send(self, command: Command, on_reply: OnReply) -> None:
        if not self.alive:
            self._loop.call_soon(on_reply, Unavailable(self._why_closed))
            return
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent.append(_pack(command))
        self._waiting.append(on_reply)

    async def call(self, *command: str | bytes | int) -> Any:
        future = self._loop.create_future()
        self.send(command, lambda reply: settle(future, reply))
        return await future

    def close_if_silent(self, checks: int) -> None:
        """Counts calls rather than seconds, so that a pause of our own is not blamed on Redis."""
        self._silent_checks += bool(self._waiting)
        if self._silent_checks > checks:
            self.close()

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self._transport.abort()

    def _flush(self) -> None:
        if self.alive:
            self._transport.write(b"".join(self._unsent))
        self._unsent.clear()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self.alive = True

    def data_received(self, data: bytes) -> None:
        self._silent_checks = 0
        self._reader.feed(data)
        try:
            while (reply := self._reader.gets()) is not _INCOMPLETE:
                self._received(reply)
        except hiredis.ProtocolError:
            self._why_closed = NOT_REDIS
            self.close()

    def _received(self, reply: Any) -> None:
        if self._waiting:
            self._waiting.popleft()(reply)
        else:  # Redis speaks first when it is full, or in protected mode
            self._why_closed = str(reply).partition(". ")[0] if isinstance(reply, ReplyError) else NOT_REDIS
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.alive = False
        self.on_lost()
        while self._waiting:
            self._waiting.popleft()(Unavailable(self._why_closed))


class Subscriber(Link):
    """A connection that listens to sharded channels. It only ever adds one channel per command."""

    def __init__(self, on_message: Callable[[bytes, bytes], None]) -> None:
        super().__init__()
        self._on_message = on_message
        self._leaving: deque[bytes] = deque()

    def unsubscribe(self, channel: bytes) -> None:
        self._leaving.append(channel)
        self.send(("SUNSUBSCRIBE", channel), self._left)

    def _left(self, reply: object) -> None:
        self._leaving.popleft()

    def _received(self, reply: Any) -> None:
        kind = reply[0] if isinstance(reply, list) else None
        if kind == b"smessage":
            self._on_message(reply[1], reply[2])
        elif kind == b"sunsubscribe" and not (self._leaving and self._leaving[0] == reply[1]):
            self.close()  # Cluster moved the channel's slot
        elif self.alive:
            super()._received(reply)
