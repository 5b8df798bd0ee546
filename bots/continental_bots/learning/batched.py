"""Many games at once on the compiled core, with arrays in and out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from continental_bots.learning.games import AgentGames, Earnings


class Batch(NamedTuple):
    """What the games show after a step, each in a row of its own. The arrays are new, and the caller's to keep."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int64]  # who is to act, and whose observation it is
    rewards: NDArray[np.float32]  # by game and seat
    dones: NDArray[np.bool_]  # whether a game ended, in which case the observation is the next game's first
    totals: NDArray[np.int64]  # by game and seat, the final scores where a game ended and otherwise 0


class BatchedEnv(AgentGames):
    """`count` games that step together, and start again by themselves when they end. Call `reset` first.

    The agent has seat 0, and `opponents` names the house bot for all the other seats or for each. With None the
    agent has every seat.
    """

    def reset(self, seed: int | None = None) -> Batch:
        """Starts every game anew. A seed fixes all that follows from the same actions."""
        if seed is not None:
            self.seed(seed)
        self.restart(np.ones(self.count, np.bool_))
        return self._batch(self.no_earnings())

    def step(self, actions: ArrayLike) -> Batch:
        """One action for each game. One that is outside its mask raises `ValueError`, and no game changes."""
        numbers, legal = self.read_actions(actions)
        if (wrong := np.flatnonzero(~legal)).size:
            allowed = np.flatnonzero(self.masks[wrong[0]]).tolist()
            raise ValueError(f"game {wrong[0]} cannot take action {numbers[wrong[0]]} now; the mask allows {allowed}")
        earnings = self.advance(numbers)
        self.restart(earnings.dones)
        return self._batch(earnings)

    def _batch(self, earnings: Earnings) -> Batch:
        return Batch(self.observe(), self.masks.copy(), self._games["to_move"].copy(), *earnings)
