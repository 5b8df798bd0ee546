"""Tunes the weights of `strong` against an opponent: python benchmarks/tune.py normal --pairs 4000

The method is simultaneous perturbation. Each pair of games has the same cards; one is played with every
weight nudged at random, the other with the opposite nudges, and the weights move towards the better.
The measure is the lead in points over the mean opponent, which is less noisy than winning.
"""

import argparse
import random
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from statistics import fmean

from msgspec.structs import replace

from continental_bots import specs
from continental_bots.drivers import Driver
from continental_bots.simulator import play_game
from continental_bots.strategy.policy import choose
from continental_bots.strategy.weights import STRONG, Weights

# Each nudge is about as much as costs a few points a game.
NUDGES = {
    "outs": 0.25,
    "dead": 0.15,
    "dead_far": 0.05,
    "dead_ready": 0.15,
    "points": 0.008,
    "points_danger": 0.02,
    "company": 0.04,
    "feed": 0.15,
    "take": 0.15,
    "claim": 0.25,
    "claim_roomy": 0.25,
    "claim_no_room": 0.25,
    "claim_trios": 0.12,
    "claim_far": 0.08,
    "claim_ready": 0.4,
    "claim_wilds": 0.15,
    "claim_size": 0.04,
    "claim_points": 0.012,
    "claim_down": 0.25,
    "claim_danger": 0.3,
    "gamble": 0.15,
    "gamble_roomy": 0.2,
    "gamble_no_room": 0.2,
    "gamble_far": 0.07,
    "gamble_down": 0.2,
    "wait_room": 0.7,
    "wait_cards": 1.0,
}
RATE = 1e-4  # nudges moved for each point of difference


def lead(weights: Weights, opponents: Sequence[Driver], seed: int) -> float:
    seat = seed % (len(opponents) + 1)
    totals = play_game([*opponents[:seat], partial(choose, weights=weights), *opponents[seat:]], seed).totals[:]
    own = totals.pop(seat)
    return fmean(totals) - own


def tune(opponents: Sequence[Driver], seeds: range) -> dict[str, float]:
    """Gives the weights averaged over the second half of the run, which evens out the noise."""
    values = {name: getattr(STRONG, name) for name in NUDGES}
    trail, leads = [], list[float]()
    for seed in seeds:
        chance = random.Random(seed)
        nudges = {name: chance.choice((-size, size)) for name, size in NUDGES.items()}
        up, down = (
            lead(replace(STRONG, **{name: values[name] + sign * nudges[name] for name in NUDGES}), opponents, seed)
            for sign in (1, -1)
        )
        values = {name: values[name] + RATE * (up - down) * nudges[name] for name in NUDGES}
        trail.append(values)
        leads += up, down
        if len(trail) % 250 == 0:
            print(f"{len(trail)} pairs: a lead of {fmean(leads[-500:]):.0f} points a game", file=sys.stderr)
    return {name: round(fmean(step[name] for step in trail[len(trail) // 2 :]), 3) for name in NUDGES}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("opponent", metavar="SPEC")
    parser.add_argument("--pairs", type=int, default=4000)
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    options = parser.parse_args()
    try:
        spec = specs.load(options.opponent)
    except specs.BadSpec as error:
        parser.error(str(error))
    with ExitStack() as stack:
        drivers = [stack.enter_context(spec.driver()) for _ in range(3)]
        tuned = tune(drivers, range(options.first_seed, options.first_seed + options.pairs))
    print("STRONG = Weights(", *(f"    {name}={value}," for name, value in tuned.items()), ")", sep="\n")
