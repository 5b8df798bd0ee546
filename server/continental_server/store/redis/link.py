"""The connections to Redis: pipelined, answered by callbacks in order, and never retried.

They stand in for redis-py's client because it costs too much on a move's path: see docs/contribute/architecture.md.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeAlias, cast

import hiredis
from redis.asyncio import SSLConnection

from continental_server.store.redis.failures import CLOSED, NO_ANSWER, NOT_REDIS, ReplyError, Unavailable, failure_at
from continental_server.store.redis.scripts import Script
from continental_server.store.redis.url import TIMEOUT_SECONDS, Endpoint, Target

Command: TypeAlias = tuple[str | bytes | float, ...]
OnReply: TypeAlias = Callable[[Any], None]

_INCOMPLETE = object()
_pack = cast("Callable[[Command], bytes]", hiredis.pack_command)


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


def _tell_all(callbacks: list[OnReply], reply: object) -> None:
    for on_reply in callbacks:
        on_reply(reply)


class Link(asyncio.Protocol):
    """One connection for commands. Those sent in one turn of the event loop share a write, and so an fsync in Redis.

    Once closed it stays closed, and answers every command with `Unavailable`.
    """

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.alive = False
        self.facts: dict[str, str] = {}  # what INFO said as the link was opened
        self.scripts: set[Script] = set()  # those that have been sent in full
        self.on_lost: Callable[[], None] = lambda: None
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader(replyError=ReplyError, notEnoughData=_INCOMPLETE)
        self._unsent: list[bytes] = []
        self._waiting: deque[OnReply] = deque()
        self._awaiting_sync: list[OnReply] = []  # those who share the PING that is yet to be written
        self._silent_checks = 0
        self._failure = f"{endpoint}: {CLOSED}"

    async def open(self, target: Target) -> Self:
        """Connects with the TLS, login and database that redis-py would use, or raises `Unavailable`."""
        (host, port), model, logged_in = self.endpoint, target.connection(self.endpoint), False
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if port is None:
                    await self._loop.create_unix_connection(lambda: self, host)
                else:
                    tls = model.ssl_context.get() if isinstance(model, SSLConnection) else None
                    await self._loop.create_connection(lambda: self, host, port, ssl=tls)
                if model.username or model.password:
                    await self.call("AUTH", *filter(None, [model.username]), model.password or "")
                if model.client_name:
                    await self.call("CLIENT", "SETNAME", model.client_name)
                if model.db:
                    await self.call("SELECT", model.db)
                logged_in = True
                self.facts = await self.info()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | ReplyError):
                raise failure_at(self.endpoint, error, logged_in) from None
            raise
        return self

    def send(self, command: Command, on_reply: OnReply) -> None:
        if not self.alive:
            self._loop.call_soon(on_reply, Unavailable(self._failure))
            return
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent.append(_pack(command))
        self._waiting.append(on_reply)

    def after_sync(self, on_reply: OnReply) -> None:
        """Calls back when all that this server has done so far is on its disk, which any reply shows."""
        if not self.alive:
            self.send(("PING",), on_reply)
            return
        if not self._awaiting_sync:
            self.send(("PING",), partial(_tell_all, self._awaiting_sync))
        self._awaiting_sync.append(on_reply)

    async def call(self, *command: str | bytes | int) -> Any:
        """For this very server, so no redirect is followed."""
        self.send(command, partial(settle, reply := self._loop.create_future()))
        return await reply

    async def info(self) -> dict[str, str]:
        if not isinstance(reply := await self.call("INFO"), bytes):
            raise Unavailable(f"{self.endpoint}: {NOT_REDIS}")
        return dict(line.split(":", 1) for line in reply.decode(errors="replace").splitlines() if ":" in line)

    def close_if_silent(self, checks: int) -> None:
        """Counts calls rather than seconds, so that a pause of our own is not blamed on Redis."""
        self._silent_checks += bool(self._waiting)
        if self._silent_checks > checks:
            self.close(NO_ANSWER)

    def close(self, why: str = CLOSED) -> None:
        if self.alive:
            self.alive, self._failure = False, f"{self.endpoint}: {why}"
            self._transport.abort()

    def _flush(self) -> None:
        if self.alive:
            self._transport.write(b"".join(self._unsent))
        self._unsent.clear()
        self._awaiting_sync = []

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
            self.close(NOT_REDIS)

    def _received(self, reply: Any) -> None:
        if self._waiting:
            self._waiting.popleft()(reply)
        else:  # Redis speaks first only to turn us away
            self._lose(reply if isinstance(reply, ReplyError) else None)
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lose(exc)
        self.on_lost()
        while self._waiting:
            self._waiting.popleft()(Unavailable(self._failure))

    def _lose(self, error: Exception | None) -> None:
        if self.alive and error:
            self._failure = str(failure_at(self.endpoint, error))
        self.alive = False


class Subscriber(Link):
    """A connection that listens to sharded channels. Add only one channel per command."""

    def __init__(self, endpoint: Endpoint, on_message: Callable[["Subscriber", bytes, bytes], None]) -> None:
        super().__init__(endpoint)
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
            self._on_message(self, reply[1], reply[2])
        elif kind == b"sunsubscribe" and not (self._leaving and self._leaving[0] == reply[1]):
            self.close()  # Cluster moved the channel's slot
        elif self.alive:
            super()._received(reply)
