"""Trains the network of `expert`, on one core."""

import argparse
import sys
import time
from pathlib import Path
from statistics import fmean

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from continental_bots.expert.network import Network
from continental_bots.expert.training.ppo import Trainer

ROUNDS = 600
ROUNDS_PER_REPORT = 100
# Going on from trained weights, a new critic catches up first, and the steps are smaller.
CRITIC_ROUNDS, PACE = 30, 0.5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m continental_bots.expert.training", description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="where to save the weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of play and learning (default: {ROUNDS})")
    parser.add_argument("--afresh", action="store_true", help="start from nothing, not from the weights that ship")
    options = parser.parse_args()
    if options.seed < 0 or options.rounds < 1:
        parser.error("--seed must be at least 0, and --rounds at least 1")
    if options.file.is_dir() or not options.file.parent.is_dir():
        parser.error(f"cannot write {options.file}: name a file in a folder that exists")

    trainer, rewards = Trainer(options.seed, start=None if options.afresh else Network.load()), []
    # More threads would add up in another order, and so give other weights.
    with threadpool_limits(1):
        for done in range(1, options.rounds + 1):
            remaining = (1 - (done - 1) / options.rounds) * (1 if options.afresh else PACE)
            rewards.append(trainer.round(remaining, critic_only=done <= CRITIC_ROUNDS and not options.afresh))
            if done % ROUNDS_PER_REPORT == 0 or done == options.rounds:
                reward, seconds = fmean(rewards[-ROUNDS_PER_REPORT:]), time.process_time()
                print(f"round {done}: {trainer.deals:,} deals, reward {reward:.3f}, {seconds:.0f} s", file=sys.stderr)
                trainer.policy.network.save(options.file)


if __name__ == "__main__":
    main()
