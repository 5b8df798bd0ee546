"""The public tables, and a player's own games."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import LISTING, handles
from continental_server.net.node import Node
from continental_server.store.results import Result


@handles(cmd.ListTables, LISTING)
async def _list_tables(node: Node, caller: Caller, command: cmd.ListTables) -> frames.Tables:
    return frames.Tables(await node.storage.lobby.tables())


@handles(cmd.ListGames, LISTING)
async def _list_games(node: Node, caller: Caller, command: cmd.ListGames) -> frames.Games:
    if command.unfinished:
        return await node.tables.unfinished.page(caller.player.id, command.cursor)
    await node.settler.wait_until_listed()
    page = await node.storage.lists.finished(caller.player.id, command.cursor)
    games = await node.storage.results.find(page.tables)
    return frames.Games([_row(game, game.players.index(caller.player.id)) for game in games], page.next)


def _row(game: Result, seat: int) -> frames.GameRow:
    result = game.outcome
    return frames.GameRow(
        game.table, game.at, seat, game.names, game.totals, result.winners, game.away, game.ended_early, result=result
    )
