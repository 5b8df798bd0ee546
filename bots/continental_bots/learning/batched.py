"""Many games at once on the compiled core, with arrays in and out."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from continental_bots.core.actions import Actions
from continental_bots.core.compiler import GAME_TYPE, Games, compiled
from continental_bots.core.playing import GO_ON, NEXT_DEAL, new_games, set_seed
from continental_bots.core.state import AGENT, OVER, Game
from continental_bots.expert.tables import play_on, seat_bot
from continental_bots.learning.environment import POINTS_PER_REWARD, Reward, check_reward
from continental_bots.learning.observations import Observations
from continental_bots.learning.observing import mark_legal, observe
from continental_rules.options import make_rules


class Batch(NamedTuple):
    """What the games show after a step, each in a row of its own. The arrays are new, and the caller's to keep."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int64]  # who is to act, and whose observation it is
    rewards: NDArray[np.float32]  # by game and seat
    dones: NDArray[np.bool_]  # whether a game ended, in which case the observation is the next game's first
    totals: NDArray[np.int64]  # by game and seat, the final scores where a game ended and otherwise 0


class BatchedEnv:
    """`count` games that step together, and start again by themselves when they end. Call `reset` first.

    The agent has seat 0, and `opponents` names the house bot for all the other seats or for each. With None the
    agent has every seat. Rules that the core lacks raise `Unsupported`.
    """

    def __init__(
        self,
        count: int,
        rules: Mapping[str, Any] | None = None,
        reward: Reward = "win",
        *,
        opponents: str | Sequence[str] | None = "normal",
        memory: bool = False,
        hints: bool = False,
    ) -> None:
        check_reward(reward)
        if count < 1:
            raise ValueError(f"`count` is the number of games, at least 1, not {count}")
        self.count, self.rules, self.reward = count, make_rules(rules), reward
        self.actions, self.observations = Actions(self.rules), Observations(self.rules, memory, hints)
        self._games = new_games(self.rules, count)
        self._seats = self._games["seats"][:, : self.rules.players]
        self._seats["control"][:, : 1 if opponents is not None else None] = AGENT
        if opponents is not None:
            levels = [opponents] * (self.rules.players - 1) if isinstance(opponents, str) else opponents
            if len(levels) != self.rules.players - 1:
                raise ValueError(f"these rules need {self.rules.players - 1} `opponents`, not {len(levels)}")
            for seat, level in enumerate(levels, 1):
                seat_bot(self._seats[:, seat], level)
        self._started = False

    def reset(self, seed: int | None = None) -> Batch:
        """Starts every game anew. A seed fixes all that follows from the same actions."""
        if seed is not None:
            set_seed(self._games, seed)
        self._games["deal"], self._games["phase"], self._started = 0, OVER, True
        play_on(self._games, NEXT_DEAL)
        return self._next_batch(np.zeros(self.count, np.bool_))

    def step(self, actions: ArrayLike) -> Batch:
        """One action for each game. One that is outside its mask raises `ValueError`, and no game changes."""
        if not self._started:
            raise RuntimeError("call `reset` before the first `step`")
        numbers = np.asarray(actions)
        if numbers.shape != (self.count,) or numbers.dtype.kind not in "iu":
            raise ValueError(f"`actions` must be {self.count} integers, not {numbers.dtype} of shape {numbers.shape}")
        numbers = numbers.astype(np.int64)
        known = numbers.clip(0, self.actions.count - 1)
        if (wrong := np.flatnonzero((numbers != known) | ~self._masks[np.arange(self.count), known])).size:
            allowed = np.flatnonzero(self._masks[wrong[0]]).tolist()
            raise ValueError(f"game {wrong[0]} cannot take action {numbers[wrong[0]]} now; the mask allows {allowed}")
        play_on(self._games, numbers)
        return self._next_batch(np.ones(self.count, np.bool_))

    def _next_batch(self, begun: NDArray[np.bool_]) -> Batch:
        """Scores and follows every deal that is over. Nothing is earned in a game before the agent has acted in it."""
        games, shape = self._games, (self.count, self.rules.players)
        rewards, totals, dones = np.zeros(shape, np.float32), np.zeros(shape, np.int64), np.zeros(self.count, np.bool_)
        while (over := games["phase"] == OVER).any():
            ended = np.flatnonzero(over & begun & ~dones)
            last = games["deal"][ended] == len(self.rules.contracts)
            rewards[ended] += self._rewards(self._seats["points"][ended], self._seats["total"][ended], last)
            dones[ended[last]], totals[ended[last]] = True, self._seats["total"][ended[last]]
            play_on(games, np.where(over, NEXT_DEAL, GO_ON))
        vectors, self._masks = observe_all(games, self.observations, self.actions)
        return Batch(vectors, self._masks.copy(), games["to_move"].copy(), rewards, dones, totals)

    def _rewards(self, points: NDArray[np.int64], totals: NDArray[np.int64], last: NDArray[np.bool_]) -> Any:
        if self.reward == "points":
            others = (points.sum(axis=1, keepdims=True) - points) / (self.rules.players - 1)
            return (others - points) / POINTS_PER_REWARD
        # The lowest total wins, and then the lowest score in the last deal (rules 8.3).
        tied = np.where(totals == totals.min(axis=1, keepdims=True), points, np.inf)
        winners = tied == tied.min(axis=1, keepdims=True)
        return last[:, None] * winners / winners.sum(axis=1, keepdims=True)


def observe_all(games: Games, layout: Observations, actions: Actions) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Each game's observation and mask, for its seat to move."""
    vectors, masks = np.zeros((len(games), layout.size), np.float32), np.zeros((len(games), actions.count), np.bool_)
    _compiled_observe()(games, vectors, masks, *layout.optional_starts)
    return vectors, masks


@cache
def _compiled_observe() -> Callable[..., None]:
    return compiled(_observe, GAME_TYPE[::1], numba.float32[:, ::1], numba.boolean[:, ::1], *[numba.int64] * 3)


def _observe(games: list[Game], vectors: Any, masks: Any, claims_at: int, memory_at: int, hints_at: int) -> None:
    for index in range(len(games)):
        observe(games[index], vectors[index], claims_at, memory_at, hints_at)
        mark_legal(games[index], masks[index])
