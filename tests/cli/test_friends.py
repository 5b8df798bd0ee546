"""Hosting, chat, pausing and trustworthy claims at the terminal table."""

import asyncio
import math

from continental_bots import moves
from continental_cli.narration import plain
from continental_cli.terminal import seat_requests
from continental_cli.terminal.claims import DOUBLE_TAP_SECONDS
from continental_cli.terminal.receipts import Receipts
from continental_cli.terminal.seating import sit_or_watch
from continental_client import connect
from continental_protocol.frames import Chat, SeatWanted
from tests.cli.screens import seated, showing
from tests.client.tables import QUICK, until

JUNK = ["2C 4D 6S 8H", "3C 5D 7S 9H", "4C 6D 8S TH", "5C 7D 9S JH"]


async def choose(screen, words):
    await screen.press("x")
    question = screen.app.controls.question
    question.chosen = next(n for n, option in enumerate(question.options) if words in option.label.plain)
    await screen.press("enter")


async def test_a_host_sets_the_table_up_starts_and_gives_a_latecomer_a_seat(server):
    async with connect(server.url, name="Me") as me, connect(server.url, name="Pest") as pest:
        table = await me.join(await me.create_table(hosted=True, timing=QUICK, dealer=1), come_back=False)
        await pest.join(table.id)
        async with showing(me, table) as screen:
            await screen.shows("Private table · continental · no turn clock", "host", "Pest")
            for choice, result in [("Remove Pest", "The host removes Pest"), ("Seats: 3", "Waiting for 2 more")]:
                await choose(screen, choice)
                await screen.shows(result)
            await choose(screen, "Rules: carioca")
            await screen.shows("· carioca ·")
            await screen.press("b")
            await screen.shows("S starts the game")
            await screen.press("s")
            await screen.shows("Deal 1/8")
            await choose(screen, "Give the seat of Bruno")
            await until(lambda: table.view.offered_seats)


async def test_a_latecomer_is_told_why_and_takes_the_seat_that_is_offered(server, monkeypatch):
    monkeypatch.setattr(seat_requests, "REPEAT_SECONDS", 0.5)
    async with connect(server.url, name="Host") as host, connect(server.url, name="Late") as late:
        table = await host.join(await host.create_table(hosted=True, timing=QUICK, dealer=3))
        await table.fill_with_bots()
        await table.start()
        watched, why_not = await sit_or_watch(late, table.id, Receipts())
        assert "has started" in why_not
        with host.pushed(SeatWanted) as requests:
            async with showing(late, watched, notice=why_not) as screen:
                assert [await anext(requests) for _ in range(2)] == [SeatWanted(table.id, "Late", True)] * 2
                await table.offer_seat(2)
                await screen.shows("J take a seat")
                await screen.press("j", "j")
                await screen.shows("Your 12 cards")
                while (await anext(requests)).on:
                    pass


async def test_a_host_sees_a_latecomer_for_as_long_as_they_wait(server, monkeypatch):
    monkeypatch.setattr(seat_requests, "LAPSE_SECONDS", math.inf)
    async with connect(server.url) as host, connect(server.url, name="[b]Di") as di, connect(server.url) as eli:
        table = await host.join(await host.create_table(hosted=True, timing=QUICK, dealer=3), come_back=False)
        await table.fill_with_bots()
        await table.start()
        watched, why_not = await sit_or_watch(di, table.id, Receipts())
        async with showing(host, table) as screen:
            async with showing(di, watched, notice=why_not) as late:
                await late.shows("The host sees that you are waiting")
                await screen.shows("Waiting for a seat (X offers a bot's): [b]Di")
            await until(lambda: not screen.has("Waiting for a seat"))

            await (await eli.watch(table.id)).want_seat()
            await screen.shows("Waiting for a seat")
            monkeypatch.setattr(seat_requests, "LAPSE_SECONDS", 0)
            await until(lambda: not screen.has("Waiting for a seat"))


async def test_chat_is_plain_text_and_can_be_muted_and_a_pause_stops_play(server):
    async with seated(server.url, JUNK[:2], "KH") as screen:
        ana = screen.others[0].table
        await ana.say("[b]hi[/b]")
        await screen.shows("» Ana: [b]hi[/b]")
        await choose(screen, "Mute Ana")
        await ana.say("unheard")
        with screen.app._client.pushed(Chat) as heard:
            await screen.press("slash", "q", "t", "enter")
            while (await anext(heard)).text != "qt":
                pass
        await screen.shows("» Me: qt")
        assert not screen.has("unheard")
        await ana.pause()
        await screen.shows("Ana has paused the game")
        await screen.press("t")
        await screen.shows("The game is paused")
        await screen.press("z")
        await screen.shows("Your turn")


async def test_a_late_m_does_not_claim_the_next_card_and_a_passes_for_the_deal(server, monkeypatch):
    monkeypatch.setattr("continental_cli.terminal.claims.LATE_SECONDS", 60)
    async with seated(server.url, JUNK, "KH 2D 3D", 1) as screen:
        active, following, rival = screen.others
        await screen.shows("May I? K♥")
        await active.do("draw", moves.draw, "stock")
        await rival.do("may_i", moves.may_i)
        await active.do("play", moves.discard, "3C")
        await screen.shows("May I? 3♣")
        await screen.press("m")
        await screen.shows("K♥ is no longer on offer: press M again for 3♣")
        assert not screen.app.table.view.window.claims
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
        await screen.press("m")
        await screen.shows("1st you")
        await screen.press("a")
        await screen.shows("Me passes for the rest of the deal")
        await following.turn()
        await screen.shows("Passed: you", "A be asked again")


def test_right_to_left_text_is_fenced_off_from_the_rest_of_a_line():
    assert plain("דנה") == plain(plain("דנה")) == "\u200eדנה\u200e"
    assert plain("Åsa") == "Åsa"
