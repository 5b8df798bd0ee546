"""Learns a policy of 23 weights by the cross-entropy method: python train_policy.py [GENERATIONS]"""

import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from continental_bots import learning

GAMES, STEPS, KEPT, FILE = 256, 300, 40, Path("policy.npy")
games = learning.BatchedEnv(GAMES, reward="points", opponents="easy", hints=True)
parts = games.observations.parts
POINTS = np.array(list(games.rules.card_points.values()), np.float32) / 10


def act(weights: Any, observations: Any, masks: Any) -> Any:
    """The best legal action in each game, by that game's row of weights."""
    hints = [observations[:, parts[name]] for name in ("wanted", "spare", "dead", "fitting")]
    down = observations[:, parts["seats"]][:, [1]]
    cards = np.stack(np.broadcast_arrays(*hints, POINTS, down, np.float32(1)), axis=2)
    values = cards @ weights[:, :21].reshape(-1, 7, 3)  # of each card: to take it, to claim it, to discard it
    offered = values[np.arange(len(values)), observations[:, parts["offered"]].argmax(axis=1)]
    scores = np.zeros(masks.shape, np.float32)
    scores[:, 1:3], scores[:, 5:58] = offered[:, :2], values[:, :, 2]
    scores[:, 4], scores[:, 58:] = 5 * weights[:, 21], 5 * weights[:, 22:]  # to lay down, to lay off
    return np.where(masks, scores, -np.inf).argmax(axis=1)


def train(generations: int) -> None:
    chance, batch = np.random.default_rng(1), games.reset(seed=1)
    mean, spread = np.zeros(23), np.ones(23)
    for generation in range(1, generations + 1):
        weights, earned = chance.normal(mean, spread, (GAMES, 23)).astype(np.float32), np.zeros(GAMES)
        for _ in range(STEPS):
            batch = games.step(act(weights, batch.observations, batch.masks))
            earned += batch.rewards[:, 0]
        best = weights[earned.argsort()[-KEPT:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.01
        print(f"generation {generation}: {earned.mean():+.2f}")
    np.save(FILE, mean[None])


trained = cache(lambda: np.load(FILE))
bot = learning.as_bot(lambda observations, masks: act(trained(), observations, masks), hints=True)

if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 25)
