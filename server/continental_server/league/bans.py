"""Shutting a player out of the server, its tables and its ladders. Both functions are safe to repeat."""

from continental_server.store.storage import Storage
from continental_server.tables.service import TableService


async def ban(storage: Storage, tables: TableService, player_id: str) -> list[str]:
    """Gives the tables where their seat was given up."""
    await storage.players.ban(player_id)
    await storage.league.handles.set_banned(player_id, True)
    return await tables.unseat_everywhere(player_id)


async def unban(storage: Storage, player_id: str) -> None:
    await storage.players.unban(player_id)
    await storage.league.handles.set_banned(player_id, False)
