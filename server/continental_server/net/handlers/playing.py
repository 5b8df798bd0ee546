"""What players do in a game, other than moves."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.tables.room import Room
from continental_table import entries as log


@handles(cmd.AutoPass)
async def _auto_pass(node: Node, caller: Caller, command: cmd.AutoPass) -> frames.Ok:
    async with node.tables.visit(command.table, caller.work) as room:
        table, seat = room.table, permissions.require_seat(room.table, caller.player.id)
        deal = command.deal if command.deal is not None else table.game.deal.number if table.game else 0
        table.check_auto_pass(deal)
        caller.charge_for_step(room)
        await room.commit(log.AutoPassed(seat, deal, command.on is not False))
    return frames.Ok()


@handles(cmd.Pause)
async def _pause(node: Node, caller: Caller, command: cmd.Pause) -> frames.Ok:
    async with node.tables.visit(command.table, caller.work) as room:
        await room.commit(log.Paused(_intervene(room, caller)))
    return frames.Ok()


@handles(cmd.Resume)
async def _resume(node: Node, caller: Caller, command: cmd.Resume) -> frames.Ok:
    async with node.tables.visit(command.table, caller.work) as room:
        await room.commit(log.Resumed(_intervene(room, caller)))
    return frames.Ok()


@handles(cmd.HandToBot)
async def _hand_to_bot(node: Node, caller: Caller, command: cmd.HandToBot) -> frames.Ok:
    async with node.tables.visit(command.table, caller.work) as room:
        _intervene(room, caller)
        seat = permissions.occupant(room.table, command.seat)
        if seat and seat.player and not seat.away:
            if await room.notices.is_connected(seat.player):
                raise Refused(Code.NOT_ALLOWED, f"{seat.name} is connected", cause="player_connected")
            await room.commit(log.HandedOver(command.seat))
    return frames.Ok()


def _intervene(room: Room, caller: Caller) -> int:
    """The caller's seat, if they may step into this game's course."""
    permissions.require_no_contest(room.table)
    seat = permissions.require_seat(room.table, caller.player.id)
    permissions.require_in_play(room.table)
    caller.charge_for_step(room)
    return seat
