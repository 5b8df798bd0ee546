"""Plays a seat at somebody's table with the released packages. Arguments: their folder, and the table's link."""

import asyncio
import json
import sys

folder, link = sys.argv[1:]
sys.path[:0] = [f"{folder}/{part}" for part in ("rules", "protocol", "bots", "clients")]


async def main():
    from continental_client import connect, play

    async with connect(link, name="Released") as client:
        view = await play(await client.join(link, seat=3), "normal")
    assert sys.modules["continental_protocol.mirror"].__file__.startswith(folder)
    print(json.dumps([[seat.total, seat.cards] for seat in view.seats]))


asyncio.run(main())
