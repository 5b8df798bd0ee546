"""No challenger can tie up an online bot, and a rematch brings it back."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from continental_client import Challenges, OnlineBot, Refused, connect, play
from tests.league.members import SHORT_RULES, fetch, fresh_handle
from tests.server.peer import SLOW, eventually, soon


class Scene:
    """A bot that is online, and the person who challenges it."""

    def __init__(self, node, stack):
        self._node, self._stack, self.handle = node, stack, fresh_handle()

    async def begin(self, **options):
        self.bots_connection = await self._stack.enter_async_context(AsyncExitStack())
        self.client = await self.bots_connection.enter_async_context(connect(self._node.url))
        self.person = await self._stack.enter_async_context(connect(self._node.url))
        await self.client.register(self.handle, bot=True)
        self.bot = OnlineBot(self.client, "easy", challenges=Challenges(), **options)
        self.running = asyncio.create_task(self.bot.run())
        self._stack.callback(self.running.cancel)
        await eventually(self.room)

    def room(self):
        return [bot["tables"] for bot in fetch(self._node, "/v1/bots")["bots"] if bot["handle"] == self.handle]

    async def has_room(self, tables):
        await eventually(lambda: self.room() == [tables])

    async def challenge(self, players=2, sit=True):
        table = await self.person.create_table(rules=SHORT_RULES | {"players": players}, timing=SLOW, seed=1)
        followed = await (self.person.join if sit else self.person.watch)(table)
        await self.person.challenge(table, self.handle)
        return followed


async def follow(table, until):
    while not until(table.view):
        await soon(anext(table))


@pytest.fixture
async def scene(node):
    async with AsyncExitStack() as stack:
        yield Scene(node, stack)


other_scene = scene


@pytest.mark.parametrize("players", [2, 3], ids=["in_play", "waiting"])
async def test_a_bot_leaves_when_the_last_person_has(scene, players):
    await scene.begin(tables=1)
    table = await scene.challenge(players)
    await scene.has_room(0)
    if players == 2:
        await table.pause()  # or house bots would finish the game
    await table.leave()
    await scene.has_room(1)
    await eventually(lambda: not scene.bot.playing)


@pytest.mark.parametrize("players", [3, 4], ids=["in_play", "waiting"])
async def test_two_bots_do_not_keep_each_other_at_a_table(scene, other_scene, players):
    await asyncio.gather(scene.begin(tables=1), other_scene.begin(tables=1))
    table = await scene.challenge(players)
    await scene.person.challenge(table.id, other_scene.handle)
    await asyncio.gather(scene.has_room(0), other_scene.has_room(0))
    if players == 3:
        await table.pause()
    await table.leave()
    await eventually(lambda: not (scene.bot.playing or other_scene.bot.playing))


async def test_an_idle_table_takes_no_room_and_the_oldest_goes_when_there_are_too_many(scene):
    await scene.begin(tables=1)
    table = await scene.challenge()
    await scene.has_room(0)
    await table.pause()
    await scene.has_room(1)
    await table.resume()
    await scene.has_room(0)
    await table.pause()
    await scene.has_room(1)
    async with connect(scene.person.address.server) as scene.person:
        await scene.challenge(sit=False)
        await follow(table, until=lambda view: view.seats[1] and view.seats[1].away)
        await scene.has_room(1)


@pytest.mark.parametrize("sit", [True, False])
async def test_one_challenger_cannot_take_every_table(scene, sit):
    await scene.begin(tables=3)
    for _ in range(2 - sit):
        await scene.challenge(sit=sit)
        await eventually(lambda: sit or scene.bot.playing == len(scene.bot._idle))
        await scene.has_room(3 - sit)
    with pytest.raises(Refused, match="other players"):
        await scene.challenge()


async def test_a_rematch_brings_the_bot_back(scene):
    await scene.begin(tables=1)
    await play(table := await scene.challenge(), "easy")
    view = await soon(play(await scene.person.join(await scene.person.rematch(table.id)), "easy"))
    assert [seat.bot for seat in view.seats] == [False, False]


async def test_a_rematch_keeps_no_seat_for_a_bot_that_has_gone(scene):
    await scene.begin()
    await play(table := await scene.challenge(), "easy")
    scene.running.cancel()
    await scene.bots_connection.aclose()
    await eventually(lambda: not scene.room())
    again = await scene.person.join(await scene.person.rematch(table.id))
    await follow(again, until=lambda view: len(view.reserved) == 1)
    assert again.view.reserved[0].seat == again.seat
