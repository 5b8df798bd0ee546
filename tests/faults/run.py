"""Plays games on three nodes while faults rain on them, then checks every client's history against the log.

The seed fixes the cards, the tables and the order, victims and lengths of the faults. The processes' timing varies.
"""

import argparse
import asyncio
import logging
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

from tests.faults.faults import Faults
from tests.support.audit import audit, complaints, reading
from tests.support.servers import Redis, Server
from tests.support.stubborn import ONE_SHORT_DEAL, Broken, Game

NODES = 3
FAULTS_AT_ONCE = 2
CALM_SECONDS = (0.1, 0.9)
TIMING = {"window_ms": 150, "turn_ms": 600, "pause_ms": 100, "bot_ms": 10}


class FaultRun:
    """Faults and games both go on until there have been enough of both."""

    def __init__(self, seed, faults, games, tables):
        self.faults, self.counts, self.problems = Counter(), Counter(), []
        self._seed, self._least_faults, self._least_games, self._tables = seed, faults, games, tables
        self._started = 0
        self._in_play, self._finished = [], []

    async def run(self, folder):
        with ExitStack() as stack:
            redis = Redis(folder)
            nodes = [Server(folder, redis) for _ in range(NODES)]
            stack.callback(redis.stop)
            redis.start()
            for node in nodes:
                stack.callback(node.spawn().stop)
            for node in nodes:
                node.wait_until_ready()
            async with asyncio.TaskGroup() as tasks:
                harm = tasks.create_task(self._do_harm(Faults(redis, nodes, self._in_play)))
                for _ in range(self._tables):
                    tasks.create_task(self._keep_playing(nodes, harm))
            await self._audit(redis, nodes)
        return self

    async def _do_harm(self, faults):
        rng, room, due = random.Random(self._seed), asyncio.Semaphore(FAULTS_AT_ONCE), []
        async with asyncio.TaskGroup() as tasks:
            while not self.problems and (self.faults.total() < self._least_faults or self._started < self._least_games):
                await room.acquire()
                await asyncio.sleep(rng.uniform(*CALM_SECONDS))
                due = due or rng.sample(faults.kinds, len(faults.kinds))
                fault = due.pop()
                self.faults[fault.__name__] += 1
                tasks.create_task(fault(random.Random(rng.random()))).add_done_callback(lambda _: room.release())

    async def _keep_playing(self, nodes, harm):
        while not harm.done():
            self._started += 1
            seed = self._seed * 1_000_000 + self._started
            rng = random.Random(seed)
            rules = ONE_SHORT_DEAL | {"contracts": [{"trios": 1}] * rng.choice([1, 1, 1, 2])}
            game = Game(nodes, seed, rng.choice([0, 0, 1, 2]), rules, TIMING)
            game.sleepiness = 0.02
            self._in_play.append(game)
            try:
                self._finished.append(await game.play())
            except Broken as broken:
                self.problems.append(f"{broken} (table {game.table})")
            self._in_play.remove(game)

    async def _audit(self, redis, nodes):
        async with reading(redis.url) as store:
            for game in self._finished:
                try:
                    self.counts.update(await audit(store, game), games=1)
                except Broken as broken:
                    self.problems.append(f"{broken} (table {game.table})")
        for node in nodes:
            self.problems += [f"logged: {line}" for line in complaints(node)]
            output = node.log.read_text()
            if any(client.token in output for game in self._finished for client in game.clients):
                self.problems.append(f"leaked: {node.log} holds a token")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.run", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="at least this many")
    parser.add_argument("--games", type=int, default=500, help="at least this many")
    parser.add_argument("--tables", type=int, default=20, help="in play at once")
    logging.disable(logging.WARNING)  # the audit keeps its own loop busy, which is no stall of Redis
    began, run = time.monotonic(), FaultRun(**vars(parser.parse_args()))
    with tempfile.TemporaryDirectory(prefix="continental-faults-") as folder:
        asyncio.run(run.run(folder))
    print(f"{run.faults.total()} faults in {time.monotonic() - began:.0f} s: {_listed(run.faults)}")
    print(f"checked: {_listed(run.counts)}")
    print("\n".join(run.problems) or "nothing lost, doubled, out of order or stuck")
    sys.exit(bool(run.problems))


def _listed(counts):
    return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
