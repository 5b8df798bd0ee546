"""The terminal's ways to keep a table waiting less."""

import re

from continental_bots import moves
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
        assert re.search(r"Next deal: 1 trio +\d:\d\d", screen.text)
        await screen.press("n")
        await screen.shows("Waiting for Ana.")
        await screen.others[0].table.ready()
        await screen.shows("Deal 2")


async def test_the_table_names_who_has_yet_to_answer_may_i(server):
    hands = ["2C 5D 9S", "3C 6D TS", "4C 7D JS"]
    async with seated(server.url, hands, "KH", timing={"window_ms": 60_000}) as screen:
        await screen.others[0].do("may_i", moves.pass_)
        await screen.press("s")
        await screen.shows("Waiting for Björn.")
