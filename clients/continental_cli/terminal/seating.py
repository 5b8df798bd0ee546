"""Taking a seat, or else watching and saying why."""

from continental_cli.terminal.receipts import Receipts
from continental_client import Client, Code, Refused, Table

_WHY_NOT = {
    "game_started": "the game has started, so you watch; a host can give you a bot's seat",
    "seats_kept": "the free seats are kept for other players, so you watch",
}


async def sit_or_watch(client: Client, table_id: str, receipts: Receipts) -> tuple[Table, str]:
    """The table, and if the player only watches it, the reason."""
    try:
        return await receipts.join(client, table_id), ""
    except Refused as refusal:
        if refusal.code != Code.TABLE_FULL:
            raise
        return await client.watch(table_id), _WHY_NOT.get(refusal.cause or "", "every seat is taken, so you watch")
