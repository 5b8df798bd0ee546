"""The compiled core beside the Python engine and a peer, on one core: python -m benchmarks.core

The peer is OpenSpiel's gin rummy, from the extra `peers`. Every figure is by CPU time.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from benchmarks.report import Report, Row
from continental_bots import BotView, Move, Policy, Prompt, house, learning
from continental_bots.core import playing
from continental_bots.core.actions import FIRST_ADDITION
from continental_bots.search import rollouts
from continental_bots.simulator import play_game
from continental_rules.ruleset import RuleSet

GAMES = 256
Work = Iterator[int]  # yields how much it has done since it last did


def rate(work: Work, seconds: float) -> float:
    next(work)  # whatever must be loaded is not timed
    started, done = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        done += next(work)
    return done / spent


def gin_rummy_moves() -> Work:
    """The deal's cards are chance moves, which are played but not counted."""
    game, chance = pyspiel.load_game("gin_rummy"), random.Random(1)
    while True:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
        yield moves


def core_moves(level: str) -> Work:
    games = playing.new_games(RuleSet(), 32, seed=1)
    policy = playing.random_policy() if level == "random" else None
    playing.set_weights(games["seats"], playing.LEVELS.get(level, playing.LEVELS["normal"]))
    while True:
        games["moves"] = 0
        playing.play(games, playing.NEXT_DEAL, policy)
        yield int(games["moves"].sum())


def pettingzoo_steps() -> Work:
    env, chance = learning.env(), random.Random(1)
    for seed in count():
        env.reset(seed=seed)
        for _ in env.agent_iter():
            observation, _, terminated, _, _ = env.last()
            env.step(None if terminated else chance.choice(np.flatnonzero(observation["action_mask"]).tolist()))
            yield 1


def pettingzoo_steps_against(bot: Policy) -> Work:
    """Only the first seat's steps count, as in the batched environment."""
    env, chance = learning.ContinentalEnv(), random.Random(1)
    for seed in count():
        env.reset(seed=seed)
        while not env.terminations["player_0"]:
            if env.agent_selection != "player_0":
                env.step(env.action_of(bot))
                continue
            env.step(chance.choice(np.flatnonzero(env.observe("player_0")["action_mask"]).tolist()))
            yield 1


def batched_steps(opponents: str | None, extras: bool) -> Work:
    env, chance = learning.BatchedEnv(GAMES, opponents=opponents, memory=extras, hints=extras), np.random.default_rng(1)
    batch = env.reset(seed=1)
    while True:
        # Each game takes the first legal action from a random place on, which costs little beside the step.
        later = batch.masks.copy()
        later[:, :FIRST_ADDITION] &= np.arange(FIRST_ADDITION) >= chance.integers(FIRST_ADDITION, size=(GAMES, 1))
        later[:, :4] = batch.masks[:, :4] & (chance.random((GAMES, 4)) < 0.5)
        batch = env.step(np.where(later.any(axis=1), later.argmax(axis=1), batch.masks.argmax(axis=1)))
        yield GAMES


def at_positions(games: int, visit: Callable[[BotView, Move], None]) -> None:
    """Shows `visit` every eighth `play` prompt of one seat in games between `normal` bots, with its move."""
    prompts = count()

    def bot(view: BotView, prompt: Prompt) -> Move:
        move = house.normal(view, prompt)
        if prompt.kind == "play" and next(prompts) % 8 == 0:
            visit(view, move)
        return move

    for seed in range(games):
        play_game([bot, *[house.normal] * 3], seed)


def rollout_rows(games: int, in_python: int, in_core: int) -> list[Row]:
    """Both engines roll out the same positions."""
    chance = random.Random(1)

    def python_rollout(view: BotView, move: Move) -> list[int]:
        position = view.sample(chance)
        position.apply(move)
        while not position.deal_over:
            seat = position.to_move or 0
            position.apply(house.normal(position.view(seat), position.prompt(seat)))
        return list(position.points)

    engines: dict[str, Callable[[BotView, Move], object]] = {
        "Python": lambda view, move: [python_rollout(view, move) for _ in range(in_python)],
        "core": lambda view, move: rollouts(view, [move], in_core, chance.getrandbits(32))[0],
    }
    seconds = dict.fromkeys(engines, 0.0)
    means: dict[str, list[np.ndarray]] = {name: [] for name in engines}

    def visit(view: BotView, move: Move) -> None:
        for name, engine in engines.items():
            started = time.process_time()
            points = engine(view, move)
            seconds[name] += time.process_time() - started
            means[name].append(np.mean(np.array(points), axis=1))

    at_positions(games, visit)
    rows: list[Row] = []
    for name, positions in means.items():
        done = sum(map(len, positions))
        error = 1.96 * (statistics.fmean(points.var(ddof=1) for points in positions) / done) ** 0.5
        note = f"{np.mean(positions):.1f} ± {error:.1f} points a seat, from {len(positions)} positions"
        rows.append({"what": f"rollouts like `normal`, {name}", "a second": done / seconds[name], "note": note})
    return rows


def compared(rows: list[Row]) -> list[Row]:
    """Adds each row's speed as a multiple of the first's."""
    speeds = [float(row["a second"] or 0) for row in rows]
    return [row | {"times": speed / speeds[0]} for row, speed in zip(rows, speeds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="CPU time for each figure")
    seconds = parser.parse_args().seconds

    def timed(works: dict[str, Work]) -> list[Row]:
        return compared([{"what": what, "a second": rate(work, seconds)} for what, work in works.items()])

    moves = {"random moves, OpenSpiel's gin rummy": gin_rummy_moves()}
    moves |= {f"{level} moves, core": core_moves(level) for level in ("random", *playing.LEVELS)}
    steps = {
        "steps, PettingZoo": pettingzoo_steps(),
        "steps, batched, every seat": batched_steps(None, False),
        "steps, batched, against `normal`": batched_steps("normal", False),
        "steps, batched, against `normal`, with memory and hints": batched_steps("normal", True),
    }
    against_expert = {
        "steps, PettingZoo, against `expert`": pettingzoo_steps_against(house.expert),
        "steps, batched, against `expert`": batched_steps("expert", False),
    }
    rolled = compared(rollout_rows(max(1, round(2 * seconds)), in_python=50, in_core=1000))
    print(Report("The compiled core", timed(moves) + timed(steps) + timed(against_expert) + rolled))


if __name__ == "__main__":
    main()
