"""What players do in a game, other than moves."""

from continental_protocol import commands as cmd
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import STEP, Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles_at_table
from continental_server.net.node import Node
from continental_server.tables.room import Room
from continental_table import entries as log


@handles_at_table(cmd.AutoPass, STEP)
async def _auto_pass(node: Node, caller: Caller, room: Room, command: cmd.AutoPass) -> None:
    table, seat = room.table, permissions.require_seat(room.table, caller.player.id)
    deal = command.deal if command.deal is not None else table.game.deal.number if table.game else 0
    table.check_auto_pass(deal)
    await room.commit(log.AutoPassed(seat, deal, command.on is not False))


@handles_at_table(cmd.Pause, STEP)
async def _pause(node: Node, caller: Caller, room: Room, command: cmd.Pause) -> None:
    await room.commit(log.Paused(_intervene(room, caller)))


@handles_at_table(cmd.Resume, STEP)
async def _resume(node: Node, caller: Caller, room: Room, command: cmd.Resume) -> None:
    await room.commit(log.Resumed(_intervene(room, caller)))


@handles_at_table(cmd.HandToBot, STEP)
async def _hand_to_bot(node: Node, caller: Caller, room: Room, command: cmd.HandToBot) -> None:
    _intervene(room, caller)
    seat = permissions.occupant(room.table, command.seat)
    if seat and seat.player and not seat.away:
        if await room.notices.is_connected(seat.player):
            raise Refused(Code.NOT_ALLOWED, f"{seat.name} is connected", cause="player_connected")
        await room.commit(log.HandedOver(command.seat))


def _intervene(room: Room, caller: Caller) -> int:
    """The caller's seat, if they may step into this game's course."""
    permissions.require_no_contest(room.table)
    seat = permissions.require_seat(room.table, caller.player.id)
    permissions.require_in_play(room.table)
    return seat
