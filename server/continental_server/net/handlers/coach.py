"""Hints."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import STEP, Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles, handles_at_table
from continental_server.net.node import Node
from continental_server.tables.room import Room
from continental_table import entries as log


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
    is_alone = all(other and other.player is None for number, other in enumerate(table.seats) if number != seat)
    if not (is_alone or table.players[seat].hints):
        raise Refused(Code.NOT_ALLOWED, "hints are for games against house bots alone, unless the host allows them")
    return frames.Advice(table.id, *await node.coach.hint(table, seat))


@handles_at_table(cmd.AllowHints, STEP)
async def _allow_hints(node: Node, caller: Caller, room: Room, command: cmd.AllowHints) -> None:
    def entry_now() -> log.HintsAllowed | None:
        permissions.require_host(room.table, caller.player.id)
        permissions.require_unfinished(room.table)
        seat, on = permissions.occupant(room.table, command.seat), command.on is not False
        if not seat or seat.player is None:
            raise Refused(Code.NOT_ALLOWED, "no player has that seat")
        return None if seat.hints == on else log.HintsAllowed(command.seat, on)

    await room.decide(entry_now)
