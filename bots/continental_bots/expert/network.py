"""A small neural network that scores the candidates of many decisions at once."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]

WEIGHTS = Path(__file__).with_name("weights.npz")
LARGEST_HAND = 32  # the network has seen next to none larger, and there the priors decide alone


class Network(NamedTuple):
    """The weights of two hidden layers. The first hears of both the decision and the candidate."""

    table: Floats
    move: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Network":
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **self._asdict())

    def layers(self, tables: Floats, moves: Floats, counts: Integers) -> tuple[Floats, Floats, Floats]:
        """Both hidden layers and the scores. `moves` has `counts[i]` rows for each row `i` of `tables`."""
        first = moves @ self.move
        first += np.repeat(tables @ self.table + self.first_bias, counts, axis=0)
        np.maximum(first, 0, out=first)
        second = first @ self.second
        second += self.second_bias
        np.maximum(second, 0, out=second)
        return first, second, second @ self.output


@cache
def shipped_network() -> Network:
    return Network.load()
