"""The table that leads from a command's type to its cost and its handler."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from continental_protocol import commands as cmd
from continental_protocol.frames import Frame, Ok
from continental_server.net.budgets import Cost
from continental_server.net.caller import Caller
from continental_server.net.node import Node
from continental_server.tables.room import Room

_Command = TypeVar("_Command", bound=cmd.Command)
Handler: TypeAlias = Callable[[Node, Caller, _Command], Awaitable[Frame | None]]
TableHandler: TypeAlias = Callable[[Node, Caller, Room, _Command], Awaitable[None]]

COMMAND: Cost = {"commands": 1}
READING: Cost = {"work": 1}
LISTING: Cost = {"work": 20}
NEW_TABLE: Cost = {"tables": 1, "storage": 0}


class Declaration(NamedTuple):
    """How one kind of command is carried out."""

    handler: Handler[Any]
    cost: Cost


HANDLERS: dict[type[cmd.Command], Declaration] = {}


def handles(kind: type[_Command], cost: Cost = COMMAND) -> Callable[[Handler[_Command]], Handler[_Command]]:
    """Marks the function that carries out a command. It returns the reply, None for `ok`, or raises `Refused`."""

    def register(handler: Handler[_Command]) -> Handler[_Command]:
        HANDLERS[kind] = Declaration(handler, COMMAND | cost)
        return handler

    return register


def handles_at_table(kind: type[_Command], cost: Cost = READING) -> Callable[[TableHandler[_Command]], None]:
    """The same for a command that changes the table that it names. The function also gets that table's room."""

    def register(handler: TableHandler[_Command]) -> None:
        @handles(kind, cost)
        async def visit(node: Node, caller: Caller, command: Any) -> None:
            async with node.tables.visit(command.table) as room:
                caller.charge_for_step(room)
                await handler(node, caller, room, command)

    return register


async def carry_out(node: Node, caller: Caller, command: cmd.AnyCommand) -> Frame | None:
    """The reply, unless it has been sent."""
    if isinstance(command, cmd.Join | cmd.Watch):  # these choose their own cost, since a seat's player may be let off
        await caller.enter(command)
        return None
    handler, cost = HANDLERS[type(command)]
    if isinstance(command, cmd.AdminCommand):
        caller.budget.take(COMMAND)
        await node.club.require_admin(caller.player)
    with caller.budget.spending(cost):
        return await handler(node, caller, command) or Ok()
