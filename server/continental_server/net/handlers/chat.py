"""Chat and quick reactions."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_server.net.attendance import Attendance, not_joined
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.tables.room import Room


@handles(cmd.Say)
async def _say(node: Node, caller: Attendance, command: cmd.Say) -> frames.Ok:
    room, seat = _take_the_floor(caller, command.table)
    await room.company.announce(frames.Chat(command.table, seat, command.text, node.storage.redis.now()))
    return frames.Ok()


@handles(cmd.React)
async def _react(node: Node, caller: Attendance, command: cmd.React) -> frames.Ok:
    room, seat = _take_the_floor(caller, command.table)
    await room.company.announce(frames.Reaction(command.table, seat, command.emote, node.storage.redis.now()))
    return frames.Ok()


def _take_the_floor(caller: Attendance, table_id: str) -> tuple[Room, int]:
    place = caller.places.get(table_id)
    if not place or place.viewer.seat is None:
        raise not_joined()
    caller.share.chat.take()
    return place.room, place.viewer.seat
