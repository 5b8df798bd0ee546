"""What is played during the faults: short games, some of them left until they are evicted, and some unattended."""

import asyncio
import itertools
import random
import time
from collections import Counter
from contextlib import suppress

import msgspec

from continental_protocol.commands import CreateTable
from continental_protocol.errors import Refused
from continental_server.store.redis import Unavailable
from continental_server.tables.replica import refold
from continental_server.tables.service import new_secret, new_table_id
from continental_table.entries import BotAdded
from continental_table.setup import first_entry
from tests.faults.kept import audit_kept, audit_store
from tests.faults.timeline import LAG_SECONDS, Effect
from tests.faults.turns import audit_timeouts
from tests.support.audit import audit_histories, fold_log
from tests.support.servers import PATIENCE
from tests.support.stubborn import Broken, Game, Lost

TIMING = {"window_ms": 150, "turn_ms": 2000, "pause_ms": 100, "bot_ms": 60}
THINK_SECONDS = 0.12


class ShortGames:
    """A workload: the run calls `play` for as long as there are faults, and then `audit`.

    Another workload needs the same methods, and `counts` and `problems`.
    """

    node_options = ()

    def __init__(self, site, seed, tables):
        self.counts, self.problems = Counter(), []
        self._site, self._tables = site, tables
        self._seeds = itertools.count(seed * 1_000_000)
        self._in_play, self._played, self._unattended = [], [], []

    def clients(self):
        return [client for game in self._in_play for client in game.clients]

    def secrets(self):
        """What no node may log."""
        return [client.token for game in self._played for client in game.clients]

    async def play(self, calm):
        """Starts no game once `calm` is set, and returns when all have ended."""
        async with asyncio.TaskGroup() as tasks:
            for kind in [self._attended] * self._tables + [self._left_and_resumed, self._unwatched]:
                tasks.create_task(self._repeat(kind, calm))
            await calm.wait()
            for game in self._in_play:
                game.think = game.sleepiness = 0

    async def audit(self):
        site, tables = self._site, [game.table for game in self._played] + self._unattended
        for table, game in itertools.zip_longest(tables, self._played):
            try:
                made_in_failover = game and site.timeline.between(game.began_at, game.seated_at, Effect.LOSES)
                steps, moves = fold_log(table, await audit_kept(site.storage, table, bool(made_in_failover)))
                if game:
                    self.counts.update(audit_histories(game, steps, moves, site.timeline.may_be_lost))
                    self.counts.update(audit_timeouts(game, moves, site.timeline))
                self.counts["games"] += 1
            except Broken as broken:
                self.problems.append(f"{broken} (table {table})")
            await asyncio.sleep(0)
        try:
            await audit_store(site.storage)
        except Broken as broken:
            self.problems.append(str(broken))

    async def _repeat(self, kind, calm):
        while not calm.is_set() and not self.problems:
            seed = next(self._seeds)
            rng = random.Random(seed)
            contracts = [{"trios": 1}] * rng.choice([1, 1, 2])
            await kind(seed, rng, {"hand_size": rng.choice([4, 6]), "contracts": contracts})

    async def _attended(self, seed, rng, rules, leave=False):
        site = self._site
        game = Game(site.nodes, seed, rng.choice([0, 0, 1, 2]), rules, TIMING)
        game.think, game.sleepiness, game.keen = THINK_SECONDS, 0.005, True
        for client in game.clients:
            client.rewinds = True
        self._in_play.append(game)
        try:
            await self._play_out(game, rng.randrange(6, 20) if leave else None)
            self._played.append(game)
        except Broken as broken:
            seating = (game.began_at, min(game.seated_at, time.monotonic()))
            if isinstance(broken, Lost) and site.timeline.between(*seating, Effect.LOSES):
                self.counts["new_tables_lost_in_failovers"] += 1
            else:
                self.problems.append(f"{broken} (table {game.table})")
        self._in_play.remove(game)

    async def _left_and_resumed(self, seed, rng, rules):
        await self._attended(seed, rng, rules, leave=True)

    async def _play_out(self, game, leave_at):
        if leave_at:
            game.leave_at, stay = leave_at, game.leave_at
            await game.play()
            game.leave_at = stay
            await self._failed_over_since(game.began_at)
            probe = await self._until_evicted(game.table)
            self.counts["games_evicted_and_resumed"] += bool(probe.archived and not probe.packed)
            await game.resume()
        else:
            await game.play()
        # A failover can undo an ending, so whoever was told of it then comes back to look.
        ended_at = min(max(client.heard.values()) for client in game.clients)
        while await self._failed_over_since(ended_at):
            ended_at = time.monotonic()
            await game.resume()

    async def _unwatched(self, seed, rng, rules):
        """It is only stored, so a sweeper has to find it, and again whenever its node dies."""
        storage, table, began = self._site.storage, new_table_id(), time.monotonic()
        command = msgspec.convert({"rules": rules, "timing": TIMING, "seed": seed}, CreateTable)
        setup = first_entry(command, new_secret(), "nobody", new_table_id())
        entries = [setup, *(BotAdded("normal", seat) for seat in range(4))]
        while True:
            with suppress(Unavailable):
                await storage.jobs.lease(table)
                await storage.tables.log(table).create(entries, "", unattended=True)
                await storage.jobs.lease(table)  # as the table service does, since the first may have run out
                if not await self._failed_over_since(began) and await self._exists(table):
                    break
            await asyncio.sleep(0.1)
            began = time.monotonic()
        try:
            await self._until(table, lambda probe: probe.packed, "an unattended game does not end")
        except Broken as broken:
            self.problems.append(f"{broken} (table {table})")
        else:
            self._unattended.append(table)
            self.counts["unattended_games"] += 1

    async def _exists(self, table):
        with suppress(Unavailable):
            probe = await self._site.storage.tables.log(table).probe()
            return probe.entries or probe.packed

    async def _failed_over_since(self, since):
        """If so, it returns when the failover is over."""
        timeline, now = self._site.timeline, time.monotonic()
        await asyncio.sleep(LAG_SECONDS)
        if not timeline.between(since, now, Effect.LOSES):
            return False
        while timeline.may_be_lost(time.monotonic()):
            await asyncio.sleep(0.1)
        return True

    async def _until_evicted(self, table):
        """An invitation is not evicted, and a failover can turn a game that was left into one."""
        with suppress(Unavailable, Refused):
            if not refold(table, (await self._site.storage.tables.find(table)).segment)[0].game:
                raise Lost("lost: the table has gone back to before its start")
        return await self._until(table, lambda probe: not probe.live, "a game that was left is not evicted")

    async def _until(self, table, condition, complaint):
        deadline = time.monotonic() + 3 * PATIENCE
        while time.monotonic() < deadline:
            with suppress(Unavailable):
                if condition(probe := await self._site.storage.tables.log(table).probe()):
                    return probe
            await asyncio.sleep(0.3)
        raise Broken(f"stranded: {complaint}")
