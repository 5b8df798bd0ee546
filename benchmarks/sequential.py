"""How often `arena --until-decided` gives each verdict when the truth is known: python benchmarks/sequential.py

Each row simulates many matches. A set's gain is drawn from real sets, shifted to a known mean, or from a shape
that is hard for the test. The run fails if any row has more wrong verdicts than the test promises.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import fmean, median
from typing import NamedTuple, TypeAlias

from continental_bots.arena.match import Match
from continental_bots.arena.pool import play_match
from continental_bots.arena.results import Results
from continental_bots.arena.sequential import ERROR_RATE, SequentialTest, Verdict
from continental_bots.arena.worker import Task
from continental_rules.options import make_rules

Noise: TypeAlias = Callable[[Random], float]

MARGIN = 5
SCORE = 200
VERDICTS: tuple[Verdict, ...] = ("better", "worse", "within_margin", "undecided")
SHAPES: dict[str, Noise] = {
    "normal": lambda chance: chance.gauss(0, 50),
    "skewed": lambda chance: chance.expovariate(1 / 50) - 50,
    "rare": lambda chance: 100 * (chance.random() < 0.05) - 5,  # at a gain of 5, 19 sets in 20 are ties
}


class Row(NamedTuple):
    """The shares of the verdicts, of those that were false, and the median number of sets played."""

    shares: dict[Verdict, float]
    wrong: float
    sets: float


def simulate(noise: Noise, gain: float, matches: int, most_sets: int, seed: int = 1) -> Row:
    chance, verdicts, lengths = Random(seed), Counter[Verdict](), []
    for _ in range(matches):
        test = SequentialTest(MARGIN)
        while test.sets < most_sets and test.verdict == "undecided":
            drawn = gain + noise(chance)
            test.add(SCORE - drawn / 2, SCORE + drawn / 2)
        verdicts[test.verdict] += 1
        lengths.append(test.sets)
    wrong = verdicts["better"] * (gain <= 0) + verdicts["worse"] * (gain >= 0)
    wrong += verdicts["within_margin"] * (abs(gain) >= MARGIN)
    return Row({verdict: verdicts[verdict] / matches for verdict in VERDICTS}, wrong / matches, median(lengths))


def real_noise(sets: int, jobs: int | None) -> Noise:
    match = Match(["strong", "normal"], make_rules(), seed=1)
    results = Results(match, play_match(match, map(Task, range(sets * match.set_size)), jobs))
    gains = [second - first for first, second in map(results.set_scores, range(sets))]
    centre = fmean(gains)
    return lambda chance: chance.choice(gains) - centre


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--matches", type=int, default=500, help="for each row")
    parser.add_argument("--most-sets", type=int, default=5000, help="at which a match ends undecided")
    parser.add_argument("--real-sets", type=int, default=50, help="of strong against normal, to draw from")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("| sets drawn from | true gain | better | worse | within margin | undecided | wrong | median games |")
    print("|---" * 8 + "|")
    worst = 0.0
    for name, noise in ({"real": real_noise(options.real_sets, options.jobs)} | SHAPES).items():
        for gain in (-MARGIN, 0, MARGIN, *(10, 20, 50) * (name == "real")):
            row = simulate(noise, gain, options.matches, options.most_sets)
            shares = " | ".join(f"{share:.1%}" for share in [*row.shares.values(), row.wrong])
            print(f"| {name} | {gain} | {shares} | {4 * row.sets:,.0f} |", flush=True)
            worst = max(worst, row.wrong)
    sys.exit(f"more than {ERROR_RATE:.0%} of the verdicts in a row were wrong" if worst > ERROR_RATE else 0)
