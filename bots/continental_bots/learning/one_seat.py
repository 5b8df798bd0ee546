"""One seat against house bots, as a Gymnasium environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from continental_bots.learning.batched import Batch, BatchedEnv
from continental_bots.learning.environment import Reward

Vector = NDArray[np.float32]


class OneSeatEnv(Env[Vector, np.int64]):
    """An episode is one game, and the arguments are `BatchedEnv`'s. Choose among `action_masks()`.

    Gymnasium's tools take any action of the space, so one outside the mask is no error here. The first legal
    action is played in its place, and `info["illegal"]` says so.
    """

    def __init__(
        self,
        rules: Mapping[str, Any] | None = None,
        reward: Reward = "win",
        *,
        opponents: str | Sequence[str] = "normal",
        memory: bool = False,
        hints: bool = False,
    ) -> None:
        if opponents is None:
            raise ValueError("one seat needs `opponents`; for self-play use `BatchedEnv`")
        self._games = BatchedEnv(1, rules, reward, opponents=opponents, memory=memory, hints=hints)
        self.observations = self._games.observations
        self.observation_space = spaces.Box(0, 1, (self.observations.size,), np.float32)
        self.action_space = spaces.Discrete(self._games.actions.count)
        self._batch: Batch | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch = self._games.reset(int(self.np_random.integers(1 << 62)))
        return self._batch.observations[0], {"action_mask": self.action_masks().astype(np.int8)}

    def step(self, action: np.int64 | int) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not an action of {self.action_space}")
        mask = self.action_masks()
        batch = self._batch = self._games.step([int(action if mask[action] else mask.argmax())])
        info = {"action_mask": self.action_masks().astype(np.int8), "illegal": not mask[action]}
        if batch.dones[0]:
            info["totals"] = batch.totals[0]
        return batch.observations[0], float(batch.rewards[0, 0]), bool(batch.dones[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. It has the name that sb3-contrib's `MaskablePPO` looks for."""
        if self._batch is None:
            raise RuntimeError("call `reset` before the first `step`")
        mask: NDArray[np.bool_] = self._batch.masks[0].copy()
        return mask
