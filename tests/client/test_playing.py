import asyncio
import threading
import time

import pytest

from continental_bots import Bot, BotFailure, house, moves
from continental_client import connect, play
from continental_protocol import events as ev
from tests.client.tables import against_bots, events_in, prompted, until
from tests.support.servers import PATIENCE


class Blocked:
    """A bot that blocks in its first decision until it is released."""

    def __init__(self):
        self.asked = []
        self.release = threading.Event()

    def __call__(self, view, prompt):
        self.asked.append(prompt)
        assert self.release.wait(PATIENCE)
        return house.normal(view, prompt)


async def test_blocked_bots_starve_neither_the_socket_nor_another_table(server):
    blocked, many = Blocked(), 33  # more than the threads of any default executor
    async with connect(server.url) as client:
        stuck = [asyncio.create_task(play(await against_bots(client), blocked)) for _ in range(many)]
        await until(lambda: len(blocked.asked) == many)
        assert (await play(await against_bots(client), "normal")).winners
        for game in stuck:
            game.cancel()
        await asyncio.wait(stuck)
        blocked.release.set()


async def test_a_slow_bot_has_its_stale_move_dropped_and_takes_its_seat_back(relay, server):
    blocked, frames = Blocked(), []
    async with connect(relay.url) as client, connect(server.url) as watcher:
        rules, timing = {"contracts": [{"straights": 3}], "may_i": "off"}, {"turn_ms": 100, "bot_ms": 100}
        table = await against_bots(client, rules, timing)
        game = asyncio.create_task(play(table, blocked, frames.append))
        watched = await watcher.watch(table.id)
        while not watched.view.seats[0].away:
            await anext(watched)
        blocked.release.set()
        await until(lambda: events_in(frames, ev.PlayerBack) and relay.sent("draw"))
        game.cancel()
        await asyncio.wait([game])
    assert blocked.asked[0].id not in [command.get("prompt") for command in relay.commands]


async def test_a_class_sees_every_event_of_its_seat_and_no_hidden_card(server):
    seen, frames = [], []

    class Noting(Bot):
        def see(self, event):
            seen.append(event)

        def choose(self, view, prompt):
            return house.normal(view, prompt)

    async with connect(server.url) as client:
        await play(await against_bots(client), Noting, frames.append)
    assert seen == events_in(frames, ev.Event)
    assert {event.seat for event in events_in(frames, ev.Drew) if event.card and event.source != "discard"} == {0}


async def test_a_bot_can_take_over_a_table_that_has_been_read_from(server):
    async with connect(server.url) as client:
        table = await against_bots(client)
        await prompted(table, "draw")
        assert (await play(table, "easy")).winners


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (lambda view, prompt: 1 / 0, r"(?s)crashed.*test_playing\.py.*ZeroDivisionError"),
        (lambda view, prompt: moves.discard(prompt, view.hand[0]), "illegal move: draw from the stock"),
        (lambda view, prompt: type(prompt.moves[0])("other", 1, "stock"), "with a move for another"),
    ],
)
async def test_a_failing_bot_is_reported_and_leaves_its_seat_to_the_house(server, bot, report):
    async with connect(server.url) as client:
        table = await against_bots(client)
        with pytest.raises(BotFailure, match=report):
            await play(table, bot)
        assert (await client.watch(table.id)).view.seats[0].away


async def test_a_claim_that_misses_its_window_is_reported(server, caplog):
    def slow_to_claim(view, prompt):
        time.sleep(0.15 * (prompt.kind == "may_i"))
        return prompt.moves[0]

    async with connect(server.url) as client:
        game = asyncio.create_task(play(await against_bots(client, timing={"window_ms": 100}), slow_to_claim))
        await until(lambda: caplog.messages or game.done())
        game.cancel()
        await asyncio.wait([game])
    assert "`may_i` came too late" in caplog.text and "0.1 s was allowed" in caplog.text
