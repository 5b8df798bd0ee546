"""The terminal's key for a hint."""

from continental_client import connect
from tests.cli.screens import seated, showing
from tests.client.tables import against_bots


async def test_a_hint_is_shown_against_house_bots(server):
    async with connect(server.url) as client, showing(client, await against_bots(client)) as screen:
        await screen.shows("Your turn", "H hint", "Q quit")
        await screen.press("t")
        await screen.shows("D discard")
        await screen.press("h")
        await screen.shows("Hint: discard", "Why: ")


async def test_against_a_person_the_key_is_not_offered_and_says_why(server):
    async with seated(server.url, ["2C 5D 9S", "3C 6D TS"]) as screen:
        assert not screen.has("H hint")
        await screen.press("h")
        await screen.shows("against house bots alone")
