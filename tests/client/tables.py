"""Short ways to a table in play, through the SDK."""

import asyncio

from tests.support.servers import PATIENCE

ONE_DEAL = {"contracts": [{"trios": 2}]}
# Nothing runs out, however busy the machine.
QUICK = {"bot_ms": 0, "pause_ms": 0, "window_ms": 60_000, "turn_ms": 3_600_000}


async def against_bots(client, rules=ONE_DEAL, timing=None, **options):
    """The client has seat 0 and the first turn."""
    table_id = await client.create_table(rules=rules, timing=QUICK | (timing or {}), seed=1, dealer=3, **options)
    table = await client.join(table_id)
    await table.fill_with_bots()
    return table


async def prompted(table, kind):
    """Reads frames until one brings a prompt of this kind."""
    async for frame in table:
        if frame.prompt and frame.prompt.kind == kind:
            return frame.prompt
    raise AssertionError(f"the game ended without a `{kind}` prompt")


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


def events_in(frames, kind):
    return [event for frame in frames for event in getattr(frame, "events", ()) if isinstance(event, kind)]
