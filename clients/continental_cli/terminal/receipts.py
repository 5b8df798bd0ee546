"""What a player needs in order to check a game's shuffle afterwards: see docs/clients/shuffle.md."""

import secrets
from typing import NamedTuple

from continental_cli.narration import plain
from continental_cli.system import command_line
from continental_client import Client, Code, Refused, Table
from continental_protocol.view import View


class Receipt(NamedTuple):
    """The commitment that a table showed before the player sat down, and the contribution that they then sent."""

    table: Table
    commitment: str
    contribution: str


class Receipts:
    """Seats a player, and keeps a receipt from each table to whose shuffle they contribute."""

    def __init__(self) -> None:
        self._kept: list[Receipt] = []

    async def join(self, client: Client, table_id: str) -> Table:
        before, contribution = await _look(client, table_id), secrets.token_hex(16)
        table = await client.join(table_id, come_back=False, entropy=contribution)
        if before and before.commitment and before.status == "waiting":
            # A player who returns to their seat made their contribution when they first took it.
            earlier = next((place for seat, place in enumerate(before.seats) if seat == table.seat), None)
            if not earlier or earlier.bot:
                self._kept.append(Receipt(table, before.commitment, contribution))
        return table

    def instructions(self, server: str) -> list[str]:
        """Lines with the commands that check each game which started with the player in it."""
        lines = []
        for table, commitment, contribution in self._kept:
            if table.seat is not None and table.view.status != "waiting":
                file = f"game-{table.id}.json"
                download = ["curl", "-o", file, f"{server}/v1/tables/{table.id}/record"]
                verify = ["continental", "verify", file, "--commitment", commitment, "--contribution", contribution]
                when = "" if table.view.status == "finished" else " once the game is over, keep these commands"
                lines.append(f"To check the shuffle{when}:")
                lines += [f"  {plain(command_line(words))}" for words in (download, verify)]
        return lines


async def _look(client: Client, table_id: str) -> View | None:
    """A commitment proves something only if it was seen before the server had the contribution."""
    try:
        watched = await client.watch(table_id)
    except Refused as refusal:
        if refusal.code != Code.RATE_LIMITED:
            raise
        return None  # a limit on watchers must not keep a player from their seat
    await watched.leave()
    return watched.view
