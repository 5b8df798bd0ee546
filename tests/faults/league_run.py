"""Plays a ladder or a tournament of whole games under the fault run's faults, and then audits it."""

import argparse
import asyncio
import itertools
import json
import logging
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import asdict

from continental_server.league.terms import LADDER_RULES
from tests.faults import graded_bots
from tests.faults.graded_bots import GRADES
from tests.faults.league_workloads import Ladder, Tournament
from tests.faults.run import SITES, FaultRun
from tests.faults.timeline import Effect
from tests.support.deployments import wait_until
from tests.support.servers import CONTINENTAL

# Before each round of faults. A table has players on every node, and without a break it would hardly move.
CALM_SECONDS = 30


class LeagueRun(FaultRun):
    """Does rounds of faults until the workload is done. Each round of a tournament also gets a blackout."""

    @property
    def workload(self):
        return self._workloads[0]

    async def _do_harm(self, faults, first_round, rng):
        workload, blacked_out = self.workload, 0
        await workload.ready.wait()
        for number in itertools.count(first_round):
            calm_until = time.monotonic() + CALM_SECONDS
            while not workload.done and time.monotonic() < calm_until:
                await asyncio.sleep(1)
                if isinstance(workload, Tournament) and blacked_out < (drawn := await workload.round()):
                    blacked_out = drawn
                    await asyncio.sleep(rng.uniform(0, 3))
                    await _black_out(faults)
                    calm_until = time.monotonic() + CALM_SECONDS
            print(f"{self.faults.total()} faults, {workload.progress}", flush=True)
            if workload.done:
                return
            await faults.do_round(number, rng)


async def _black_out(faults):
    """`kill -9` of every node and of Redis, at once."""
    site = faults.site
    with faults.during("kill_everything", Effect.DELAYS):
        await asyncio.gather(*(asyncio.to_thread(process.kill) for process in (*site.nodes, *site.masters)))
        await asyncio.gather(*(asyncio.to_thread(redis.start) for redis in site.masters))
        await asyncio.to_thread(wait_until, lambda: all(map(faults.serves, site.masters)))
        await asyncio.gather(*(asyncio.to_thread(node.start) for node in site.nodes))


def arena_intervals(games, rules, folder):
    """Each graded bot's 95% interval for its share of wins, by handle."""
    specs = [f"{graded_bots.__file__}:graded,level={level},share={share}" for level, share in GRADES.values()]
    command = [
        CONTINENTAL,
        "arena",
        *specs,
        "--games",
        str(games),
        "--seed",
        "1",
        "--jobs",
        "1",
        "--timeout",
        "0",
        "--json",
    ]
    if rules:
        deals = (f"{{trios = {deal['trios']}, straights = {deal['straights']}}}" for deal in rules["contracts"])
        (path := Path(folder) / "rules.toml").write_text(f"contracts = [{', '.join(deals)}]")
        command += ["--rules", path]
    bots = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["bots"]
    return {handle: bot["interval"] for handle, bot in zip(GRADES, bots, strict=True)}


def disagreements(rows, intervals):
    """Prints both measures, and gives each pair that the ladder has one way and the arena clearly the other."""
    for row in rows:
        low, high = intervals[row.handle]
        print(f"{row.handle:10} {row.rating} ± {2 * row.deviation} in {row.games} games; wins {low:.1%} to {high:.1%}")
    pairs = list(itertools.combinations([row.handle for row in rows], 2))
    agreed = [(above, below) for above, below in pairs if intervals[above][0] > intervals[below][1]]
    disputed = [(above, below) for above, below in pairs if intervals[below][0] > intervals[above][1]]
    print(f"of {len(pairs)} pairs, the arena tells {len(agreed) + len(disputed)} apart, and {len(agreed)} agree")
    return [f"the ladder has {above} above {below}, and the arena below" for above, below in disputed]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.league_run", description=__doc__)
    parser.add_argument("what", choices=["ladder", "tournament"])
    parser.add_argument("--size", type=int, help="the ladder's games (default: 1000), or the entrants (default: 50)")
    parser.add_argument("--site", choices=SITES.keys() - {"league"}, default="single")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, choices=range(1, 7), help="play only so many of a game's deals")
    options = parser.parse_args()
    logging.disable(logging.WARNING)  # those of the run's own clients
    kind, size = (Ladder, 1000) if options.what == "ladder" else (Tournament, 50)
    if options.deals:
        kind.rules = {"contracts": list(map(asdict, LADDER_RULES.contracts[: options.deals]))}
    began, run = time.monotonic(), LeagueRun(options.seed, 0, options.size or size, [options.site], kind)
    print(f"logs and data are in {(folder := tempfile.mkdtemp(prefix='continental-faults-'))}", flush=True)
    asyncio.run(run.run(folder))
    cpu = [sum(resource.getrusage(whose)[:2]) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    print(f"{time.monotonic() - began:.0f} s; CPU: {cpu[0]:.0f} s for the bots, {cpu[1]:.0f} s for the site")
    print(f"{run.faults.total()} faults: {dict(run.faults)}\nchecked: {dict(run.counts)}", flush=True)
    if kind is Ladder:
        run.problems += disagreements(run.workload.rows, arena_intervals(run.counts["games"], Ladder.rules, folder))
    if run.problems:
        sys.exit("\n".join(run.problems))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
