import asyncio
import sys

from continental_client import connect
from continental_protocol.events import DealEnded, MayIGranted


async def main(link: str) -> None:
    async with connect(link, name="Commentator") as client:
        table = await client.watch(link)
        print("Watching", table.link, flush=True)
        async for event in table.events():
            match event:
                case MayIGranted(seat, card):
                    print(f"Seat {seat} claims {card}")
                case DealEnded():
                    print(f"Totals after deal {event.deal}: {event.totals}")


asyncio.run(main(sys.argv[1]))
