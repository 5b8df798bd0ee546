"""What the coach's advice is worth to `normal`: `python -m benchmarks.coach [--games N] [--seed S]`.

Each seed is played by four `normal`, and again with one seat following the coach wherever it objects. Each move that a
review of the first game shows is also played both ways, with the true cards, to the end of its deal.
"""

import argparse
import time
from collections.abc import Iterator
from statistics import fmean, stdev

from continental_bots import BotView, Move, Prompt, house
from continental_bots.coach import object_to, review
from continental_bots.positions.position import Position, copy_table
from continental_bots.positions.recorded import Replay
from continental_bots.simulator import play_game
from continental_table.record import Record

PLAYERS = 4


def coached(view: BotView, prompt: Prompt) -> Move:
    move = house.normal(view, prompt)
    objection = object_to(view, prompt, move)
    return objection[0] if objection else move


def gains_of_lessons(record: Record, seat: int) -> Iterator[int]:
    """For each move that the coach shows, the points that its choice would have saved in that deal."""
    lessons, replay = {lesson.step: lesson for lesson in review(record, seat).advice}, Replay(record)
    for step in record.steps:
        if lesson := lessons.get(step.seq):
            position = Position(copy_table(replay.table), seat, step.seq)
            yield points_after(position, lesson.played)[seat] - points_after(position, lesson.choice)[seat]
        replay.make(step)


def points_after(position: Position, move: Move) -> list[int]:
    position = position.copy()
    position.apply(move)
    while (seat := position.to_move) is not None:
        position.apply(house.normal(position.view(seat), position.prompt(seat)))
    return position.points


def estimate(by_game: list[float]) -> str:
    return f"{fmean(by_game):+.1f} ± {1.96 * stdev(by_game) / len(by_game) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    options = parser.parse_args()
    followed, shown, wins, lessons, began = [], [], [], 0, time.process_time()
    for seed in range(options.seed, options.seed + options.games):
        seat = seed % PLAYERS
        alone = play_game([house.normal] * PLAYERS, seed)
        advised = play_game([coached if number == seat else house.normal for number in range(PLAYERS)], seed)
        followed.append(float(alone.totals[seat] - advised.totals[seat]))
        wins.append([(seat in game.winners) / len(game.winners) for game in (alone, advised)])
        gains = list(gains_of_lessons(alone.record(), seat))
        shown.append(float(sum(gains)))
        lessons += len(gains)
    before, after = map(fmean, zip(*wins, strict=True))
    print(f"{options.games} pairs of games in {time.process_time() - began:.0f} s of CPU, with 95% intervals")
    print(f"following every objection: {estimate(followed)} points a game; wins {before:.1%} to {after:.1%}")
    print(f"the {lessons / options.games:.1f} moves shown, each alone: {estimate(shown)} points a game in all")


if __name__ == "__main__":
    main()
