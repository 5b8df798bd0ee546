"""How a `Network` learns: by backpropagation and Adam."""

import numpy as np

from continental_bots.expert.network import Floats, Integers, Network
from continental_bots.expert.tables import first_rows

MOMENTUM, MEMORY = 0.9, 0.995


class Learner:
    """A new network, which at first scores everything 0. Call `descend` after each `scores`."""

    def __init__(self, table: int, move: int, widths: tuple[int, int], chance: np.random.Generator) -> None:
        first, second = widths
        spread = 1 / np.sqrt(table + move)
        weights = (
            chance.normal(0, spread, (table, first)),
            chance.normal(0, 2 * spread, (move, first)),
            np.zeros(first),
            chance.normal(0, np.sqrt(2 / first), (first, second)),
            np.zeros(second),
            np.zeros(second),
        )
        self.network = Network(*(array.astype(np.float32) for array in weights))
        self._means = [np.zeros_like(array) for array in self.network]
        self._squares = [np.zeros_like(array) for array in self.network]
        self._steps = 0

    def scores(self, tables: Floats, moves: Floats, counts: Integers) -> Floats:
        self._inputs = tables, moves, counts
        self._first, self._second, scores = self.network.layers(tables, moves, counts)
        return scores

    def descend(self, slopes: Floats, rate: float) -> None:
        """`slopes` is the loss's derivative by each of the last scores."""
        self._steps += 1
        step = np.float32(rate * np.sqrt(1 - MEMORY**self._steps) / (1 - MOMENTUM**self._steps))
        for weights, gradient, mean, square in zip(
            self.network, self.gradients(slopes), self._means, self._squares, strict=True
        ):
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - MEMORY) * (gradient * gradient + 1e-20 - square)
            weights -= step * mean / (np.sqrt(square) + 1e-8)

    def gradients(self, slopes: Floats) -> Network:
        tables, moves, counts = self._inputs
        second = np.outer(slopes, self.network.output)
        second *= self._second > 0
        first = second @ self.network.second.T
        first *= self._first > 0
        by_table = _sum_groups(first, counts)
        return Network(
            table=tables.T @ by_table,
            move=moves.T @ first,
            first_bias=by_table.sum(axis=0),
            second=self._first.T @ second,
            second_bias=second.sum(axis=0),
            output=slopes @ self._second,
        )


def _sum_groups(rows: Floats, counts: Integers) -> Floats:
    """As `np.add.reduceat`, which is slow on a matrix."""
    starts = first_rows(counts)
    sums = rows[starts]
    for place in range(1, counts.max()):
        longer = np.flatnonzero(counts > place)
        sums[longer] += rows[starts[longer] + place]
    return sums
