"""Chat and quick reactions."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_server.net.caller import Caller, not_joined
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.tables.room import Room


@handles(cmd.Say, {"chat": 1})
async def _say(node: Node, caller: Caller, command: cmd.Say) -> None:
    room, seat = _take_the_floor(caller, command.table)
    await room.notices.announce(frames.Chat(command.table, seat, command.text, node.storage.redis.now()))


@handles(cmd.React, {"chat": 1})
async def _react(node: Node, caller: Caller, command: cmd.React) -> None:
    room, seat = _take_the_floor(caller, command.table)
    await room.notices.announce(frames.Reaction(command.table, seat, command.emote, node.storage.redis.now()))


def _take_the_floor(caller: Caller, table_id: str) -> tuple[Room, int]:
    subscription = caller.subscriptions.get(table_id)
    if not subscription or subscription.viewer.seat is None:
        raise not_joined()
    return subscription.room, subscription.viewer.seat
