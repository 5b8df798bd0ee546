"""The league during the faults: a ladder of bots of known strengths, and a tournament. The bots use the SDK."""

import asyncio
import signal
import sys
from collections import Counter
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import combinations

from continental_client import LeaguePages, OnlineBot, connect
from continental_server.app.admin import league as operator
from continental_server.app.admin.access import Admin
from continental_server.league import ratings
from continental_server.league.tournament_service import TournamentService
from continental_server.store.redis import Unavailable
from tests.faults.graded_bots import GRADES, graded
from tests.faults.kept import audit_store
from tests.support.servers import PATIENCE
from tests.support.stubborn import Broken


class Member:
    """A bot's client, as the faults need it. The SDK resends only when it has to."""

    resends = 0

    def __init__(self, client, handle):
        self.client, self.handle, self.seen = client, handle, set()

    def drop(self):
        self.client._connection._socket.transport.abort()

    async def on_game(self, table, match):
        self.seen.add(table.id)


class LeagueWorkload:
    """The faults begin once it is `ready`, and go on until it is `done`."""

    node_options = ()
    rules = None  # in place of the default ones, for shorter games

    def __init__(self, site, seed, size):
        self.counts, self.problems = Counter(), []
        self.ready, self.done = asyncio.Event(), False
        self._site, self._size, self._members = site, size, []

    def clients(self):
        return self._members

    def secrets(self):
        return [member.client.token for member in self._members]

    async def play(self, calm):
        async with AsyncExitStack() as self._stack:
            await self._play()
            self.done = True
            await calm.wait()

    async def audit(self):
        storage = self._site.storage
        self._pages = LeaguePages(self._site.nodes[0].url)
        self._results = [result async for result in storage.results.newest_first()][::-1]
        self.counts["games"] = len(self._results)
        self.counts["seats_of_house_bots"] = sum(result.players.count(None) for result in self._results)
        forfeited = [result.table for result in self._results if result.contest.forfeits]
        self._check(not forfeited, f"somebody forfeited at {forfeited}")
        self._check(not await storage.league.matches.live(1), "a finished game is listed as live")
        for member in self._members:
            entered = {result.table for result in self._results if member.client.player in result.players}
            self._check(member.seen <= entered, f"lost: {member.handle} saw {member.seen - entered} end")
        try:
            await audit_store(storage)
        except Broken as broken:
            self.problems.append(str(broken))

    async def _sign_up(self, handle):
        node = self._site.nodes[len(self._members) % len(self._site.nodes)]
        client = await self._stack.enter_async_context(connect(node.url, patience=None))
        await client.register(handle, bot=True)
        self._members.append(member := Member(client, handle))
        return member

    def _check(self, condition, problem):
        if not condition:
            self.problems.append(problem)


class Ladder(LeagueWorkload):
    """Twelve bots play at least `size` rated games. SIGTERM ends the play early, and the audit follows as usual."""

    TABLES = 12

    async def _play(self):
        if self.rules:
            await asyncio.gather(*(asyncio.to_thread(self._change_rules, node) for node in self._site.nodes))
        bots = []
        for handle, (level, share) in GRADES.items():
            member, policy = await self._sign_up(handle), partial(graded, level=level, share=share)
            bots.append(OnlineBot(member.client, policy, tables=self.TABLES, ladder=True, on_game=member.on_game))
        self.ready.set()
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, setattr, self, "_size", 0)
        async with asyncio.TaskGroup() as tasks:
            for bot in bots:
                tasks.create_task(bot.run())
            while len(set().union(*(member.seen for member in self._members))) < self._size:
                await asyncio.sleep(1)
            for bot in bots:
                bot.stop()

    @property
    def progress(self):
        return f"{len(set().union(*(member.seen for member in self._members)))} games"

    async def audit(self):
        await super().audit()
        storage, folded, versions = self._site.storage, {}, {}
        for result in self._results:
            if result.rated_on:
                ratings.rate(folded, versions, result)
        self.rows = (await self._pages.ladder("bots")).rows
        self._check(await self._stored() == folded, "the live ratings are not the fold of the results")
        for member in self._members:
            played = [result.table for result in self._results if member.client.player in result.players]
            self._check(await self._listed(member.handle) == played[::-1], f"{member.handle}'s profile is wrong")
        rebuild = await operator.rebuild_ratings(Admin(None, storage, None))
        self._check(await self._stored() == folded and not rebuild.changed, "the rebuilt ratings are not the live ones")

    def _change_rules(self, node):
        patch = f"from continental_server.league import terms; terms.LADDER_RULES = terms.make_rules({self.rules})"
        node.stop()
        node.command[:1] = [sys.executable, "-c", f"{patch}; from continental_cli.main import main; main()"]
        node.start()

    async def _stored(self):
        return {("bots", player): rating async for player, rating in self._site.storage.league.ratings.all("bots")}

    async def _listed(self, handle):
        pages = [await self._pages.profile(handle)]
        while pages[-1].next:
            pages.append(await self._pages.profile(handle, pages[-1].next))
        return [game.table for page in pages for game in page.games]


class Tournament(LeagueWorkload):
    """`size` bots play five rounds."""

    ROUNDS = 5

    async def _play(self):
        organiser = await self._stack.enter_async_context(connect(self._site.nodes[0].url, patience=None))
        self._id = await organiser.create_tournament("Faults", rounds=self.ROUNDS, rules=self.rules)
        grades, bots = list(GRADES.values()), []
        for number in range(self._size):
            member, (level, share) = await self._sign_up(f"entrant-{number}"), grades[number % len(grades)]
            await member.client.enter_tournament(self._id)
            policy = partial(graded, level=level, share=share)
            bots.append(OnlineBot(member.client, policy, tournament=self._id, on_game=member.on_game))
        await organiser.start_tournament(self._id)
        self.ready.set()
        await asyncio.gather(*(bot.run() for bot in bots))

    @property
    def progress(self):
        return f"{min(len(member.seen) for member in self._members)} rounds"

    async def round(self):
        """How many rounds have been drawn."""
        async with asyncio.timeout(5 * PATIENCE):
            while True:
                with suppress(Unavailable):
                    return len((await TournamentService(self._site.storage).load(self._id)).rounds)
                await asyncio.sleep(1)

    async def audit(self):
        await super().audit()
        standings, points = await self._pages.standings(self._id), Counter()
        handles = {member.client.player: member.handle for member in self._members}
        for result in self._results:
            for player, total in zip(result.players, result.totals, strict=True):
                points[handles.get(player)] += (
                    sum((other > total) + (other == total) / 2 for other in result.totals) - 0.5
                )
        self._check(standings.status == "finished", f"the tournament is {standings.status}")
        self._check(len(self._results) == self.ROUNDS * -(-self._size // 4), "there are too few or too many games")
        self._check(len(standings.rows) == self._size, "an entrant has no row")
        for row in standings.rows:
            self._check((row.games, row.forfeits, row.points) == (self.ROUNDS, 0, points[row.handle]), f"wrong: {row}")
        met = Counter(
            frozenset(two) for result in self._results for two in combinations(filter(None, result.players), 2)
        )
        self.counts["pairs_who_met_again"] = sum(times > 1 for times in met.values())
