"""Taking a seat, or else watching and saying why."""

from continental_client import Client, Code, Refused, Table

_WHY_NOT = {
    "game_started": "the game has started, so you watch; a host can give you a bot's seat",
    "seats_kept": "the free seats are kept for other players, so you watch",
}


async def sit_or_watch(client: Client, table_id: str) -> tuple[Table, str]:
    """The table, and if the player only watches it, the reason."""
    try:
        return await client.join(table_id, come_back=False), ""
    except Refused as refusal:
        if refusal.code != Code.TABLE_FULL:
            raise
        return await client.watch(table_id), _WHY_NOT.get(refusal.cause or "", "every seat is taken, so you watch")
