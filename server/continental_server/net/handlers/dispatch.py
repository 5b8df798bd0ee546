"""The table that leads from a command's type to its handler."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

from continental_protocol import commands as cmd
from continental_protocol.frames import Frame
from continental_server.net.caller import Caller
from continental_server.net.node import Node

_Command = TypeVar("_Command", bound=cmd.Command)
Handler: TypeAlias = Callable[[Node, Caller, _Command], Awaitable[Frame | None]]

HANDLERS: dict[type[cmd.Command], Handler[Any]] = {}


def handles(kind: type[_Command]) -> Callable[[Handler[_Command]], Handler[_Command]]:
    """Marks the function that carries out a command. It returns the reply, or raises `Refused`."""

    def register(handler: Handler[_Command]) -> Handler[_Command]:
        HANDLERS[kind] = handler
        return handler

    return register


async def carry_out(node: Node, caller: Caller, command: cmd.AnyCommand) -> Frame | None:
    """The reply, unless it has been sent."""
    if isinstance(command, cmd.Join | cmd.Watch):  # these count their own cost, since a seat's player may be let off
        await caller.enter(command)
        return None
    caller.address.commands.take()
    return await HANDLERS[type(command)](node, caller, command)
