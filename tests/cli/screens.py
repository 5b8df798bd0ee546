"""The terminal table at 80 by 24 on a real server, with stacked cards and opponents that a test moves."""

from contextlib import AsyncExitStack, asynccontextmanager

from continental_bots import moves
from continental_cli.terminal.app import HEARD, TableApp
from continental_client import connect
from tests.client.tables import QUICK, until

NAMES = ("Me", "Ana", "Björn", "Chen", "Dara", "Eli", "Fay", "Gus")


class Opponent:
    def __init__(self, table):
        self.table = table

    async def prompt(self, kind):
        while self.table.backlog or not self.table.prompt or self.table.prompt.kind != kind:
            await anext(self.table)
        return self.table.prompt

    async def do(self, kind, make, *arguments):
        assert await self.table.move(make(await self.prompt(kind), *arguments))

    async def turn(self, *melds):
        """Takes the discard, lays down any melds, and throws the same card again."""
        await self.prompt("draw")
        card = self.table.view.window.card
        await self.do("draw", moves.draw, "discard")
        if melds:
            await self.do("play", moves.lay_down, [meld.split() for meld in melds])
        await self.do("play", moves.discard, card)


class Screen:
    def __init__(self, pilot, others):
        self.pilot = pilot
        self.app = pilot.app
        self.others = others

    @property
    def text(self):
        """What is really visible, after layout and clipping."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def has(self, words):
        return " ".join(words.split()) in " ".join(self.text.split())

    async def shows(self, *phrases):
        try:
            await until(lambda: all(map(self.has, phrases)))
        except TimeoutError:
            raise AssertionError(f"{phrases} not all in\n{self.text}") from None

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def point_at(self, card):
        hand = self.app.controls.hand
        index = next(index for index, slot in enumerate(hand.slots) if slot.card == card and not slot.picked)
        await self.press(*["right" if index > hand.cursor else "left"] * abs(index - hand.cursor))

    async def pick(self, cards):
        for card in cards.split():
            await self.point_at(card)
            await self.press("space")


@asynccontextmanager
async def showing(client, table, others=(), **options):
    with client.pushed(*HEARD) as pushed:
        async with TableApp(client, pushed, table, **options).run_test(size=(80, 24)) as pilot:
            yield Screen(pilot, others)


@asynccontextmanager
async def seated(url, hands, rest="", first=0, names=NAMES, timing=None, **rules):
    """The screen of seat 0. `rest` is the upcard and the stock's top, and `first` has the first turn."""
    hands = [hand.split() for hand in hands]
    dealt = zip(*hands[first:], *hands[:first], strict=True)
    options = {
        "rules": {"players": len(hands), "hand_size": len(hands[0]), "packs": 4, "contracts": [{"trios": 1}]} | rules,
        "timing": QUICK | (timing or {}),
        "decks": [[*(card for cards in dealt for card in cards), *rest.split()]],
        "dealer": (first - 1) % len(hands),
        "seed": 1,
    }
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(connect(url, name=name)) for name in names[: len(hands)]]
        table_id = await clients[0].create_table(**options)
        mine, *others = [await client.join(table_id, come_back=False) for client in clients]
        async with showing(clients[0], mine, list(map(Opponent, others))) as screen:
            await screen.shows("Deal 1")
            yield screen
