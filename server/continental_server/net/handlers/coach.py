"""Hints."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node


@handles(cmd.Hint, {"hints": 1})
async def _hint(node: Node, caller: Caller, command: cmd.Hint) -> frames.Advice:
    subscription = caller.subscriptions.get(command.table)
    if not subscription or (seat := subscription.viewer.seat) is None:
        raise Refused(Code.NOT_ALLOWED, "this connection has no seat at that table: `join` it first")
    await subscription.room.catch_up()
    table = subscription.room.table
    if table.setup.contest is not None:
        raise Refused(Code.NOT_ALLOWED, "there are no hints in a ladder or tournament game")
    # A player who is away still has a stake in the game, though a house bot plays for them.
    if any(not other or other.player is not None for number, other in enumerate(table.seats) if number != seat):
        raise Refused(Code.NOT_ALLOWED, "hints are for games against house bots alone")
    return frames.Advice(table.id, await node.coach.hint(table, seat))
