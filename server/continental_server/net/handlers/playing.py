"""What players do in a game, other than moves."""

from continental_protocol import commands as cmd
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import STEP, Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles_at_table
from continental_server.net.node import Node
from continental_server.tables.room import Room
from continental_table import entries as log
from continental_table.table import Table


@handles_at_table(cmd.AutoPass, STEP)
async def _auto_pass(node: Node, caller: Caller, room: Room, command: cmd.AutoPass) -> None:
    table, seat = room.table, permissions.require_seat(room.table, caller.player.id)
    deal = _deal_meant(table, command.deal)
    table.check_auto_pass(deal)
    await room.commit(log.AutoPassed(seat, deal, command.on is not False))


@handles_at_table(cmd.AskUsefulOnly, STEP)
async def _ask_useful_only(node: Node, caller: Caller, room: Room, command: cmd.AskUsefulOnly) -> None:
    def entry_now() -> log.UsefulOnlyChosen | None:
        permissions.require_no_contest(room.table)
        seat, on = permissions.require_seat(room.table, caller.player.id), command.on is not False
        permissions.require_unfinished(room.table)
        return None if room.table.players[seat].useful_only == on else log.UsefulOnlyChosen(seat, on)

    await room.decide(entry_now)


@handles_at_table(cmd.Ready, STEP)
async def _ready(node: Node, caller: Caller, room: Room, command: cmd.Ready) -> None:
    table, seat = room.table, permissions.require_seat(room.table, caller.player.id)
    deal = _deal_meant(table, command.deal)
    if not table.is_pause_after(deal):
        raise Refused(Code.TOO_LATE, "the table is not in the pause after that deal", cause="not_in_play")
    if not table.players[seat].ready:
        await room.commit(log.Readied(seat, deal))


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


def _deal_meant(table: Table, named: int | None) -> int:
    return named if named is not None else table.game.deal.number if table.game else 0


def _intervene(room: Room, caller: Caller) -> int:
    """The caller's seat, if they may step into this game's course."""
    permissions.require_no_contest(room.table)
    seat = permissions.require_seat(room.table, caller.player.id)
    permissions.require_in_play(room.table)
    return seat
