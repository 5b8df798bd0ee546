"""What the parts of a `Client` share: sending a command, and hearing what the server sends unasked."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

import msgspec

from continental_client.connection import Connection
from continental_client.errors import ClientError
from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused

_Reply = TypeVar("_Reply", bound=frames.Frame)
_Command = TypeVar("_Command", bound=cmd.Command)


class Pushed:
    """Frames that came unasked, in order. Iterating waits for the next, and raises once the client has closed."""

    def __init__(self, kinds: tuple[type[frames.Frame], ...]) -> None:
        self._kinds = kinds
        self._queue: asyncio.Queue[frames.Frame | Exception] = asyncio.Queue()

    def receive(self, frame: frames.Frame) -> None:
        if isinstance(frame, self._kinds):
            self._queue.put_nowait(frame)

    def failed(self, failure: Exception) -> None:
        self._queue.put_nowait(failure)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> frames.Frame:
        item = await self._queue.get()
        if isinstance(item, Exception):
            self._queue.put_nowait(item)
            raise item
        return item


class Requester:
    """The base of each topic's part of `Client`."""

    _connection: Connection

    @contextmanager
    def pushed(self, *kinds: type[frames.Frame]) -> Iterator[Pushed]:
        """Collects the frames of these kinds that come unasked during the block.

        What is pushed while the connection is down is lost. Ask for `Welcome` too, to learn of each reconnection.
        """
        connection, listener = self._connection, Pushed(kinds)
        if connection.online.failure:
            raise connection.online.failure
        connection.listeners.append(listener)
        try:
            yield listener
        finally:
            connection.listeners.remove(listener)

    async def _ask(self, command: cmd.Command, kind: type[_Reply], repeatable: bool = True) -> _Reply:
        reply = await self._connection.request(command, repeatable=repeatable)
        if not isinstance(reply, kind):
            raise ClientError(f"the server answered `{cmd.type_of(command)}` with `{cmd.type_of(reply)}`")
        return reply


def checked(kind: type[_Command], **fields: object) -> _Command:
    """Refuses what the server would, and what could not even be encoded."""
    try:
        command = msgspec.convert(fields, kind)
        msgspec.msgpack.encode(command)
    except (msgspec.MsgspecError, OverflowError, TypeError, UnicodeError) as error:
        raise Refused(Code.BAD_MESSAGE, f"{cmd.type_of(kind)}: {error}".replace("`$.", "`")) from None
    return command
