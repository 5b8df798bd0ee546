"""How many moves a second the simulator plays on one core: python benchmarks/simulator.py"""

import argparse
import time
from collections.abc import Callable

from continental_bots import BotView, Move, Prompt, house, moves
from continental_bots.simulator import play_game
from continental_bots.specs import random_move


def first_move(view: BotView, prompt: Prompt) -> Move:
    return prompt.moves[0]


def reads_its_hand(view: BotView, prompt: Prompt) -> Move:
    hand = view.hand
    return moves.discard(prompt, hand[0]) if prompt.kind == "play" else prompt.moves[-(prompt.kind == "may_i")]


def measure(policy: Callable[[BotView, Prompt], Move], seconds: float) -> None:
    started, games, played = time.process_time(), 0, 0
    while (spent := time.process_time() - started) < seconds:
        played += play_game([policy] * 4, seed=games).moves
        games += 1
    print(f"{policy.__name__:16} {played / spent:8,.0f} moves/s {games / spent:6.1f} games/s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="CPU time for each policy")
    seconds = parser.parse_args().seconds
    for policy in (first_move, random_move, reads_its_hand, *house.LEVELS.values()):
        measure(policy, seconds)
