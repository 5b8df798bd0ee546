"""Ladder games and tournaments through whole outages and restores, after which some of their players stay away."""

import asyncio
import itertools
import subprocess
import time
from collections import Counter
from contextlib import suppress
from signal import SIGKILL, SIGTERM

from continental_bots import house
from continental_client import Challenges, ClientError, LeaguePages, OnlineBot, connect
from continental_protocol.commands import MayI, Pass
from continental_protocol.errors import Refused
from continental_server.league import ratings
from continental_server.store.rows import entry_of, stamp_of
from continental_server.store.segments import LogSegment
from continental_server.tables.replica import fold
from continental_table.entries import BotMoved, Moved, Overdue
from continental_table.table import Step
from tests.faults.kept import audit_kept, audit_store
from tests.support.servers import CONTINENTAL, PATIENCE
from tests.support.stubborn import Broken

RULES = {"hand_size": 6, "contracts": [{"trios": 1}]}
# A sleeper is away for long enough to lose a seat, to forfeit by timeouts, and for a ladder game to go on.
SLEEP_SECONDS = (3, 16)
SHORT_TERMS = f"""
from continental_server.tables import outages
outages.LADDER_WAIT_MS = 6_000
from continental_server.league import terms
terms.LADDER_RULES = terms.make_rules({RULES})
terms.TERMS["bots"] = terms.Terms(terms.Timing(1_000, 4_000, 0, 30), 1_000, 6_000, 6_000)
"""


class OutageFaults:
    """The whole server goes, one way after another."""

    def __init__(self, site, clients):
        self._site, self._clients, (self._server,) = site, clients, site.nodes
        self._restores = itertools.count()

    async def do_round(self, number, rng):
        for kind in rng.sample(["kill_server", "stop_server", "restore"], 3):
            await asyncio.sleep(rng.uniform(3, 8))
            with self._site.timeline.during(kind):
                await (self._restore(rng) if kind == "restore" else self._stop(kind == "stop_server", rng))
                await asyncio.to_thread(self._server.start)
            await asyncio.gather(*(regular.wake(rng.uniform(*SLEEP_SECONDS)) for regular in self._clients()))

    async def _stop(self, gracefully, rng):
        await asyncio.to_thread(self._server.kill, SIGTERM if gracefully else SIGKILL)
        for regular in self._clients():
            if rng.random() < 0.4:
                regular.sleep()

    async def _restore(self, rng):
        server, data_dir = self._server, self._site.folder / f"restored-{next(self._restores)}"
        await _continental("backup", backup := self._site.folder / "backup", "--data-dir", server.data_dir)
        await asyncio.sleep(rng.uniform(1, 4))  # games end meanwhile, and publish their secrets
        await self._stop(False, rng)
        await _continental("restore", backup, "--data-dir", data_dir)
        server.data_dir, server.command[server.command.index("--data-dir") + 1] = data_dir, str(data_dir)


async def _continental(*words):
    await asyncio.to_thread(subprocess.run, [CONTINENTAL, *map(str, words)], check=True, capture_output=True)


def _think(view, prompt):
    time.sleep(0.03)
    return house.easy(view, prompt)


class Regular:
    """A bot that answers whenever it is awake and can reach the server."""

    def __init__(self, url, handle, on_ladder, published):
        self.handle, self.token, self.player, self.client, self.bot = handle, None, None, None, None
        self._url, self._published, self._task = url, published, None
        # One that takes challenges stays online between tournaments.
        self._options = {"ladder": True} if on_ladder else {"challenges": Challenges()}

    async def wake(self, seconds=0):
        if not self._task:
            await asyncio.sleep(seconds)
            self._task = asyncio.create_task(self._play())

    def sleep(self):
        self._task.cancel()
        self._task = self.client = self.bot = None

    async def finish(self):
        while not (self.bot or self._task.done()):
            await asyncio.sleep(0.1)
        self.bot.stop()
        await self._task

    async def _play(self):
        async with connect(self._url, token=self.token, patience=None) as client:
            self.token, self.player = client.token, client.player
            await client.register(self.handle, bot=True)
            self.client, self.bot = client, OnlineBot(client, _think, on_game=self._saw, **self._options)
            await self.bot.run()

    async def _saw(self, table, match):
        if table.view.secret and not table.view.ended_early:
            self._published.setdefault(table.view.secret, time.time() * 1000)


class Contests:
    """Five bots play the ladder, and five play one tournament after another. None of them ever chooses to leave."""

    node_options = (SHORT_TERMS,)

    def __init__(self, site, seed, tables):
        self.counts, self.problems = Counter(), []
        self._site, self._url, self._published = site, site.nodes[0].url, {}  # when each secret was first seen
        self._regulars = [Regular(self._url, f"regular-{n}", n < 5, self._published) for n in range(10)]

    def clients(self):
        return self._regulars

    def secrets(self):
        return [regular.token for regular in self._regulars]

    async def play(self, calm):
        for regular in self._regulars:
            await regular.wake()
        async with connect(self._url, patience=None) as organiser:
            while not calm.is_set():
                await asyncio.sleep(0.5)
                with suppress(Refused, ClientError):  # an outage cut it short, or a restore has undone it
                    await self._organise(organiser)
            try:
                async with asyncio.timeout(2 * PATIENCE):
                    while any(row.status == "running" for row in await organiser.list_tournaments()):
                        await asyncio.sleep(0.5)
                    await asyncio.gather(*(regular.finish() for regular in self._regulars))
            except TimeoutError:
                self.problems.append("stuck: a contest does not end, though all of its players are back")
        await self._site.open_storage()

    async def _organise(self, organiser):
        clients = [regular.client for regular in self._regulars[5:]]
        if all(clients) and not any(row.status == "running" for row in await organiser.list_tournaments()):
            tournament = await organiser.create_tournament("Outages", rounds=4, rules=RULES)
            for client in clients:
                await client.enter_tournament(tournament)
            await organiser.start_tournament(tournament)

    async def audit(self):
        storage, pages = self._site.storage, LeaguePages(self._url)
        results, folded = [result async for result in storage.results.newest_first()][::-1], {}
        for result in results:
            changes = ratings.rate(folded, {}, result) if result.rated_on else []
            gains = {change.who[1]: change.game.change for change in changes}
            try:
                self._audit_game(result, await audit_kept(storage, result.table), gains)
            except Broken as broken:
                self.problems.append(f"{broken} (table {result.table})")
        if {("bots", player): rating async for player, rating in storage.league.ratings.all("bots")} != folded:
            self.problems.append("altered: the live ratings are not the fold of the results")
        for tournament in await storage.league.tournaments.all():
            if (standings := await pages.standings(tournament)).status != "open":
                self.counts["tournaments"] += 1
                if wrong := [row for row in standings.rows if (row.games, row.forfeits) != (standings.rounds, 0)]:
                    self.problems.append(f"forfeited: {wrong} (tournament {tournament})")
        try:
            await audit_store(storage)
        except Broken as broken:
            self.problems.append(str(broken))

    def _audit_game(self, result, rows, gains):
        table, _ = LogSegment(None, rows).begin(result.table)
        lead = Counter()  # by seat, how many more draws and plays its player made than were made for them
        for row in rows[1:]:
            entry = entry_of(row)
            if type(fold(table, entry, stamp_of(row[0]))) is Step and isinstance(entry, Moved | BotMoved | Overdue):
                lead[entry.seat] += (not isinstance(entry.move, MayI | Pass)) * (1 if isinstance(entry, Moved) else -1)
        if result.ended_early:
            self.counts["contests_stopped_by_restores"] += 1
        elif self._published.get(table.setup.secret, table.at) < table.at - 1000:
            raise Broken("exposed: the game was played on after its secret had been published")
        elif result.outcome.forfeits:
            raise Broken(f"forfeited: {result.outcome.forfeits}, where every player answered when they could")
        for seat, player in enumerate(result.players):
            if gains.get(player, 0) > 0 and lead[seat] < 0:
                raise Broken(f"unearned: seat {seat} gained {gains[player]} points, mostly on a house bot's play")
        self.counts["contest_games"] += 1
        self.counts["seats_not_rated"] += len(result.outcome.unrated)
