"""Who a connection is."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.allowances import Allowance
from continental_server.net.attendance import Attendance
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.store.players import Player
from continental_server.tables.sizes import PLAYER_BYTES


async def hello(node: Node, address: Allowance, command: cmd.Hello) -> tuple[Player, frames.Welcome]:
    """A player who comes back asks nothing of the address's allowance, which a neighbour may have spent."""
    storage = node.storage
    if (token := command.token) is not None:
        player = await storage.players.find(token)
    else:
        assert command.name
        address.commands.take()
        address.players.take()
        address.storage.take(PLAYER_BYTES)
        await storage.capacity.admit_player(PLAYER_BYTES)
        player, token = await storage.players.create(command.name)
    return player, frames.Welcome(player.id, player.name, token, storage.redis.now())


@handles(cmd.Hello)
async def _hello_again(node: Node, caller: Attendance, command: cmd.Hello) -> None:
    raise Refused(Code.NOT_ALLOWED, "`hello` comes once: open another connection to be another player")
