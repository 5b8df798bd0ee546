"""The vector environment in the form that Stable-Baselines3 takes. That library must be installed."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common import vec_env  # type: ignore[import-not-found]

from continental_bots.learning.one_seat import Flags, Info, Vector, VectorEnv, info_of

Indices = int | Iterable[int] | None


class VecEnv(vec_env.VecEnv):  # type: ignore[misc]
    """It takes the arguments of `VectorEnv`, and gives `MaskablePPO` its masks."""

    def __init__(self, num_envs: int, *arguments: Any, **options: Any) -> None:
        self._games = VectorEnv(num_envs, *arguments, autoreset_mode=AutoresetMode.DISABLED, **options)
        super().__init__(num_envs, self._games.single_observation_space, self._games.single_action_space)

    def reset(self) -> Vector:
        observations, _ = self._games.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Vector, Vector, Flags, list[Info]]:
        observations, rewards, dones, _, infos = self._games.step(self._actions)
        by_game = [info_of(infos, index) for index in range(self.num_envs)]
        if dones.any():
            for index in np.flatnonzero(dones):
                by_game[index]["terminal_observation"] = observations[index]
            observations, _ = self._games.reset(options={"reset_mask": dones})
        return observations, rewards, dones, by_game

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self._games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        """The games share their attributes."""
        setattr(self._games, attr_name, value)

    def env_method(self, method_name: str, *arguments: Any, indices: Indices = None, **options: Any) -> list[Any]:
        """For a method that gives a row for each game, as `action_masks` does."""
        rows = getattr(self._games, method_name)(*arguments, **options)
        return [rows[index] for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._games.close()
