"""What each command does, other than the moves: who may send it, what it costs, and its reply."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.allowances import LIST_WORK, Allowance
from continental_server.net.attendance import Attendance
from continental_server.net.node import Node
from continental_server.store.players import Player
from continental_server.store.results import Result
from continental_server.tables.service import new_secret, new_table_id
from continental_server.tables.sizes import PLAYER_BYTES, usual_bytes
from continental_table.entries import Created
from continental_table.seats import seat_of
from continental_table.setup import first_entry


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


async def carry_out(node: Node, caller: Attendance, command: cmd.AnyCommand) -> frames.Frame | None:
    """The reply, unless it has been sent."""
    if isinstance(command, cmd.Join | cmd.Watch):
        await caller.enter(command)
        return None
    caller.address.commands.take()
    match command:
        case cmd.Leave():
            await caller.leave(command.table)
            return frames.Ok()
        case cmd.CreateTable():
            return await _create_table(node, caller, command)
        case cmd.AddBot():
            return await _add_bot(node, caller, command)
        case cmd.Rematch():
            return await _rematch(node, caller, command)
        case cmd.ListTables():
            caller.work.take(LIST_WORK)
            return frames.Tables(await node.storage.lobby.tables())
        case cmd.ListGames():
            return await _list_games(node, caller, command)
    raise Refused(Code.NOT_ALLOWED, "`hello` comes once: open another connection to be another player")


async def _create_table(node: Node, caller: Attendance, command: cmd.CreateTable) -> frames.TableCreated:
    caller.share.storage.require()
    caller.share.tables.take()
    setup = first_entry(command, new_secret(), caller.player.id, rematch=new_table_id())
    await _charge_for_table(node, caller, setup)
    table = await node.tables.create(new_table_id(), setup, origin=caller.address.origin)
    return frames.TableCreated(table.id, table.commitment)


async def _charge_for_table(node: Node, caller: Attendance, setup: Created) -> None:
    await node.storage.capacity.admit_table(0)  # first, so that trying a full server uses up nobody's day
    caller.share.storage.take(usual_bytes(setup))
    await node.storage.players.keep_as_organiser(caller.player)


async def _add_bot(node: Node, caller: Attendance, command: cmd.AddBot) -> frames.Ok:
    async with node.tables.visit(command.table, caller.work) as room:
        table, player_id = room.table, caller.player.id
        if player_id != table.setup.creator and seat_of(table.seats, player_id) is None:
            raise Refused(Code.NOT_ALLOWED, "only the table's creator and its players may add a bot")
        await node.tables.add_bot(room, command.level or "normal", command.seat)
    return frames.Ok()


async def _rematch(node: Node, caller: Attendance, command: cmd.Rematch) -> frames.TableCreated:
    old = await node.tables.look(command.table, caller.work)
    if old.status != "finished" or seat_of(old.seats, caller.player.id) is None:
        raise Refused(Code.NOT_ALLOWED, "a rematch is for the players of a finished game")
    try:
        table = await node.tables.look(old.setup.rematch, caller.work)
    except Refused as refusal:
        if refusal.code != Code.NO_SUCH_TABLE:
            raise
        caller.share.tables.take()
        await _charge_for_table(node, caller, old.setup)
        table = await node.tables.rematch(old, caller.player.id, caller.address.origin)
    return frames.TableCreated(table.id, table.commitment)


async def _list_games(node: Node, caller: Attendance, command: cmd.ListGames) -> frames.Games:
    caller.work.take(LIST_WORK)
    await node.settler.wait_until_listed()
    page = await node.storage.lists.finished(caller.player.id, command.cursor)
    games = await node.storage.results.find(page.tables)
    return frames.Games([_row(game, game.players.index(caller.player.id)) for game in games], page.next)


def _row(game: Result, seat: int) -> frames.GameRow:
    return frames.GameRow(game.table, game.at, seat, game.names, game.totals, game.winners, game.away, game.ended_early)
