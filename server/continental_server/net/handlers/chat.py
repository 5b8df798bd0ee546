"""Chat, quick reactions, and asking for a seat."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import Caller, not_joined
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.tables.room import Room
from continental_table.seating import check_not_removed


@handles(cmd.Say, {"chat": 1})
async def _say(node: Node, caller: Caller, command: cmd.Say) -> None:
    room, seat = _take_the_floor(caller, command.table)
    await room.notices.announce(frames.Chat(command.table, seat, command.text, node.storage.redis.now()))


@handles(cmd.React, {"chat": 1})
async def _react(node: Node, caller: Caller, command: cmd.React) -> None:
    room, seat = _take_the_floor(caller, command.table)
    await room.notices.announce(frames.Reaction(command.table, seat, command.emote, node.storage.redis.now()))


@handles(cmd.WantSeat, {"chat": 1})
async def _want_seat(node: Node, caller: Caller, command: cmd.WantSeat) -> None:
    frame = frames.SeatWanted(command.table, caller.player.name, command.on is not False)
    if not (subscription := caller.subscriptions.get(command.table)):
        raise Refused(Code.NOT_ALLOWED, "this connection is not at that table: `watch` it first", cause="not_seated")
    table = subscription.room.table
    if not table.setup.hosted:
        raise Refused(Code.NOT_ALLOWED, "this table has no host who could give you a seat", cause="not_host")
    check_not_removed(table, caller.player.id)
    permissions.require_unfinished(table)
    if frame.on and table.held_seat(caller.player.id) is not None:
        raise Refused(Code.NOT_ALLOWED, "you have a seat at that table: `join` it")
    await subscription.room.notices.announce(frame)


def _take_the_floor(caller: Caller, table_id: str) -> tuple[Room, int]:
    subscription = caller.subscriptions.get(table_id)
    if not subscription or subscription.viewer.seat is None:
        raise not_joined()
    return subscription.room, subscription.viewer.seat
