"""The terminal's ways to keep a table waiting less."""

from tests.cli.screens import seated


async def test_the_next_deal_starts_when_both_are_ready(server):
    options = {"contracts": [{"trios": 1}] * 2, "timing": {"pause_ms": 60_000}}
    async with seated(server.url, ["7C 7D 7S", "3C 6D TS"], "2H", **options) as screen:
        await screen.press("x")
        await screen.shows("Ask me only about discards that help (others may notice which)")
        await screen.press("down", "enter")
        await screen.shows("is asked only about discards that help")
        await screen.press("t")
        await screen.shows("L lay down")
        await screen.press("l", "enter")
        await screen.shows("D discard")
        await screen.press("d", "enter")
        await screen.shows("N ready to go on")
        await screen.press("n")
        await screen.shows("Waiting for ")
        await screen.others[0].table.ready()
        await screen.shows("Deal 2")
