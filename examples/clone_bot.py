"""Learns to play like the seats of some records: python clone_bot.py FOLDER [NAME]"""

import sys
from functools import cache
from typing import Any

import numpy as np

from continental_bots import learning
from continental_bots.learning.observations import Observations
from continental_rules.options import make_rules

FILE, HIDDEN, STEPS, BATCH = "clone.npz", 24, 1500, 256
TAKE, CLAIM, LAY_DOWN, DISCARDS, LAY_OFFS = 1, 2, 4, slice(5, 58), slice(58, None)
rules = make_rules()
parts, POINTS = Observations(rules, hints=True).parts, np.array(list(rules.card_points.values()), np.float32) / 20


def describe(observations: Any) -> Any:
    """For each card, a few numbers that say what it means to this hand."""
    facts = [observations[:, parts[name]] for name in ("hand", "wanted", "spare", "dead", "fitting")]
    down = observations[:, parts["seats"]][:, [1]]
    return np.stack(np.broadcast_arrays(*facts, POINTS, down, observations[:, parts["lacking"]], np.float32(1)), axis=2)


def judge(weights: Any, observations: Any, masks: Any) -> Any:
    """A small network values each card: to take it, to claim it, to discard it. Melding always comes first."""
    first, second = weights
    cards, offered = describe(observations), observations[:, parts["offered"]]
    hidden = np.maximum(cards @ first, 0)
    values, scores = hidden @ second, np.zeros(masks.shape, np.float32)
    scores[:, [TAKE, CLAIM]], scores[:, DISCARDS] = (
        (values[:, :, :2] * offered[:, :, None]).sum(axis=1),
        values[:, :, 2],
    )
    scores[:, LAY_DOWN], scores[:, LAY_OFFS] = 100, 100
    return np.where(masks, scores, -np.inf), cards, hidden, offered


def train(folder: str, name: str | None = None) -> None:
    data, chance = learning.from_records(folder, names=name, hints=True), np.random.default_rng(1)
    choices = np.flatnonzero(~data.masks[:, LAY_DOWN] & ~data.masks[:, LAY_OFFS].any(axis=1))
    first, second = (chance.normal(0, 0.3, shape).astype(np.float32) for shape in ((9, HIDDEN), (HIDDEN, 3)))
    for step in range(1, STEPS + 1):
        rows = chance.choice(choices, BATCH)
        scores, cards, hidden, offered = judge((first, second), data.observations[rows], data.masks[rows])
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(BATCH), data.actions[rows]] -= 1  # the gradient of the cross-entropy
        by_card = (
            np.stack([error[:, [TAKE]] * offered, error[:, [CLAIM]] * offered, error[:, DISCARDS]], axis=2) / BATCH
        )
        first -= 0.5 * np.tensordot(cards, (by_card @ second.T) * (hidden > 0), ((0, 1), (0, 1)))
        second -= 0.5 * np.tensordot(hidden, by_card, ((0, 1), (0, 1)))
        if step % 500 == 0:
            print(f"step {step}: agrees with {np.mean(scores.argmax(axis=1) == data.actions[rows]):.0%} of a batch")
    np.savez(FILE, first, second)


trained = cache(lambda: list(np.load(FILE).values()))
bot = learning.as_bot(lambda observations, masks: judge(trained(), observations, masks)[0].argmax(axis=1), hints=True)

if __name__ == "__main__":
    train(*sys.argv[1:])
