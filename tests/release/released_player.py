"""Plays a whole game with the released packages. Arguments: their folder, the server, and the rules as JSON."""

import asyncio
import json
import sys

folder, server, rules = sys.argv[1:]
sys.path[:0] = [f"{folder}/{part}" for part in ("rules", "protocol", "bots", "clients")]


async def main():
    from continental_client import connect, play

    async with connect(server, name="Released") as client:
        created = await client.create_table(rules=json.loads(rules), timing={"bot_ms": 0, "pause_ms": 0}, seed=1)
        table = await client.join(created)
        await table.fill_with_bots("easy")
        view = await play(table, "normal")
    for name, module in sys.modules.items():
        assert not name.startswith("continental_") or module.__file__.startswith(folder), name
    print(json.dumps({"table": table.id, "scores": view.scores, "totals": [seat.total for seat in view.seats]}))


asyncio.run(main())
