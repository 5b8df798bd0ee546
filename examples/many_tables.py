import asyncio
import sys

from first_bot import greedy

from continental_client import DEFAULT_SERVER, Client, connect, play


async def one_game(client: Client) -> None:
    table = await client.join(await client.create_table(timing={"bot_ms": 0, "pause_ms": 0}))
    await table.fill_with_bots("easy")
    view = await play(table, greedy)
    print(table.link, "Totals:", [seat.total for seat in view.seats if seat], "Winners:", view.winners)


async def main(server: str) -> None:
    async with connect(server, name="Greedy") as client:
        await asyncio.gather(*(one_game(client) for _ in range(3)))


asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else DEFAULT_SERVER))
