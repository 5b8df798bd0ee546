"""One seat against house bots, as Gymnasium's environment and as its vector environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import Env, spaces, vector
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from continental_bots.learning.environment import Reward
from continental_bots.learning.games import AgentGames

Vector = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class VectorEnv(vector.VectorEnv[Vector, NDArray[np.int64], Any]):
    """`num_envs` games that step together in compiled code. The other arguments are those of `OneSeatEnv`."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: Mapping[str, Any] | None = None,
        reward: Reward = "win",
        *,
        opponents: str | Sequence[str] = "normal",
        memory: bool = False,
        hints: bool = False,
        render_mode: None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if opponents is None:
            raise ValueError("one seat needs `opponents`; for self-play use `BatchedEnv`")
        if render_mode is not None:
            # This is the error on which Stable-Baselines3 tries again without a mode.
            raise TypeError(f"`render_mode` must be None, not {render_mode!r}; only `learning.env` renders")
        self._games = AgentGames(num_envs, rules, reward, opponents=opponents, memory=memory, hints=hints)
        self.num_envs, self.observations = num_envs, self._games.observations
        self.metadata = {"render_modes": [], "autoreset_mode": AutoresetMode(autoreset_mode)}
        self.single_observation_space = spaces.Box(0, 1, (self.observations.size,), np.float32)
        self.single_action_space = spaces.Discrete(self._games.actions.count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | Sequence[int] | None = None, options: Info | None = None) -> tuple[Vector, Info]:
        """`options["reset_mask"]` picks the games to start anew, which by default are all."""
        which = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), np.bool_)
        if which.shape != (self.num_envs,) or not (seed is None or np.shape(seed) in ((), which.shape)):
            raise ValueError(f"a `reset_mask` or a list of seeds needs {self.num_envs} entries, one for each game")
        if seed is not None:
            self._games.seed(seed, which)
        self._games.restart(which)
        return self._games.observe(), self._info()

    def step(self, actions: NDArray[np.int64]) -> tuple[Vector, Vector, Flags, Flags, Info]:
        games, mode = self._games, self.metadata["autoreset_mode"]
        numbers, legal = games.read_actions(actions)
        if ((numbers < 0) | (numbers >= games.actions.count)).any():
            raise ValueError(f"the actions must be those of {self.single_action_space}, not {numbers}")
        over = games.finished
        if mode == AutoresetMode.DISABLED and over.any():
            raise RuntimeError("the game has ended: call `reset` before the next `step`")
        rewards, dones, totals = games.advance(np.where(legal, numbers, games.masks.argmax(axis=1)))
        info: Info = {"illegal": ~legal & ~over, "_illegal": np.ones_like(over)}
        ending: Info = {"totals": totals, "_totals": dones.copy()} if dones.any() else {}
        if mode == AutoresetMode.SAME_STEP and ending:
            last = np.full(self.num_envs, None, object)
            for index, observation in zip(np.flatnonzero(dones), games.observe()[dones], strict=True):
                last[index] = observation
            ending = {"final_obs": last, "_final_obs": dones.copy(), "final_info": ending, "_final_info": dones.copy()}
            over = dones
        games.restart(over)
        return games.observe(), rewards[:, 0], dones, np.zeros_like(dones), info | ending | self._info()

    def action_masks(self) -> Flags:
        """By game, which actions are legal now."""
        return self._games.masks.copy()

    def _info(self) -> Info:
        return {"action_mask": self._games.masks.astype(np.int8), "_action_mask": np.ones(self.num_envs, np.bool_)}


class OneSeatEnv(Env[Vector, np.int64]):
    """An episode is one game, and the arguments are `BatchedEnv`'s. Choose among `action_masks()`.

    Gymnasium's tools take any action of the space, so one outside the mask is no error here. The first legal
    action is played in its place, and `info["illegal"]` says so.
    """

    def __init__(self, rules: Mapping[str, Any] | None = None, reward: Reward = "win", **options: Any) -> None:
        self._game = VectorEnv(1, rules, reward, autoreset_mode=AutoresetMode.DISABLED, **options)
        self.observations = self._game.observations
        self.observation_space, self.action_space = self._game.single_observation_space, self._game.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Vector, Info]:
        super().reset(seed=seed)
        observations, infos = self._game.reset(seed=int(self.np_random.integers(1 << 62)))
        return observations[0], info_of(infos, 0)

    def step(self, action: np.int64 | int) -> tuple[Vector, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not an action of {self.action_space}")
        observations, rewards, dones, _, infos = self._game.step(np.array([int(action)]))
        return observations[0], float(rewards[0]), bool(dones[0]), False, info_of(infos, 0)

    def action_masks(self) -> Flags:
        """Which actions are legal now. It has the name that sb3-contrib's `MaskablePPO` looks for."""
        mask: Flags = self._game.action_masks()[0]
        return mask


def info_of(infos: Info, index: int) -> Info:
    """One game's share of a vector environment's info."""
    mine = {name: values[index] for name, values in infos.items() if name[0] != "_" and infos["_" + name][index]}
    return {name: value.item() if isinstance(value, np.generic) else value for name, value in mine.items()}
