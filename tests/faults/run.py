"""Plays games on several deployments while faults are done to each, and then audits them.

The seed fixes the cards, and the order, victims and lengths of the faults. The processes' timing varies.
"""

import argparse
import asyncio
import itertools
import logging
import random
import resource
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from tests.faults.kept import until_settled
from tests.faults.outages import Contests, OutageFaults
from tests.faults.site_faults import ClusterFaults, SentinelFaults, SingleFaults
from tests.faults.sites import ClusterSite, LeagueSite, SentinelSite, SingleSite
from tests.faults.workload import ShortGames
from tests.support.audit import complaints
from tests.support.servers import PATIENCE

SITES = {
    site.name: (site, faults)
    for site, faults in [
        (SingleSite, SingleFaults),
        (SentinelSite, SentinelFaults),
        (ClusterSite, ClusterFaults),
        (LeagueSite, OutageFaults),
    ]
}


class FaultRun:
    """The sites run side by side, each for at least one round, until they have had enough faults between them."""

    def __init__(self, seed, faults, tables, sites=tuple(SITES), workload=ShortGames):
        self.counts, self.problems = Counter(), []
        self._seed, self._least_faults, self._tables = seed, faults, tables
        self._names, self._workload = sites, workload
        self._sites, self._workloads, self._starting = [], [], asyncio.Lock()

    @property
    def faults(self):
        return sum((site.timeline.counts() for site in self._sites), Counter())

    async def run(self, folder):
        async with asyncio.TaskGroup() as tasks:
            for number, name in enumerate(self._names):
                (own := Path(folder) / str(number)).mkdir()
                tasks.create_task(self._run_site(number, *SITES[name], own))
        return self

    async def _run_site(self, number, site_kind, faults_kind, folder):
        self._sites.append(site := site_kind(folder))
        seed, calm = self._seed * len(self._names) + number, asyncio.Event()
        workload_kind = Contests if site_kind is LeagueSite else self._workload
        async with AsyncExitStack() as stack:
            async with self._starting:  # all at once could starve each other on a small machine
                await stack.enter_async_context(site.running(*workload_kind.node_options))
            self._workloads.append(workload := workload_kind(site, seed, self._tables))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(workload.play(calm))
                await self._do_harm(faults_kind(site, workload.clients), number, random.Random(seed))
                calm.set()
            await until_settled(site.storage, PATIENCE)
            await workload.audit()
        self.counts.update(workload.counts)
        problems = workload.problems + [problem for node in site.nodes for problem in _logged(node, workload.secrets())]
        self.problems += [f"{site.name}: {problem}" for problem in problems]

    async def _do_harm(self, faults, first_round, rng):
        for number in itertools.count(first_round):
            await faults.do_round(number, rng)
            if self.faults.total() >= self._least_faults or any(workload.problems for workload in self._workloads):
                return


def _logged(node, secrets):
    output = node.log.read_text()
    leaks = [f"leaked: {node.log} holds a token"] * any(secret in output for secret in secrets)
    return leaks + [f"logged: {line}" for line in complaints(node)]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.run", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=1000, help="at least this many (default: 1000)")
    parser.add_argument("--tables", type=int, default=2, help="always in play at each site (default: 2)")
    parser.add_argument("--sites", nargs="+", choices=SITES, default=list(SITES), help="a site can be named twice")
    logging.disable(logging.WARNING)  # those of the run's own client of Redis
    began, run = time.monotonic(), FaultRun(**vars(parser.parse_args()))
    print(f"logs and data are in {(folder := tempfile.mkdtemp(prefix='continental-faults-'))}", flush=True)
    asyncio.run(run.run(folder))
    cpu = sum(sum(resource.getrusage(whose)[:2]) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"{run.faults.total()} faults in {time.monotonic() - began:.0f} s, {cpu:.0f} s of CPU: {_listed(run.faults)}")
    print(f"checked: {_listed(run.counts)}")
    if run.problems:
        sys.exit("\n".join(run.problems))
    shutil.rmtree(folder)
    print("nothing lost, doubled, out of order, stranded or stuck, beyond what a failover may lose")


def _listed(counts):
    return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
