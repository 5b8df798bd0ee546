"""The games on the compiled core that the fast environments are built on."""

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


class Earnings(NamedTuple):
    """What came of a step, as in `Batch`."""

    rewards: NDArray[np.float32]
    dones: NDArray[np.bool_]
    totals: NDArray[np.int64]


class AgentGames:
    """Games that an agent plays together. One that has ended stays so until `restart`."""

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
        self._seats["control"][:, : 1 if opponents is not None else None] = AGENT
        if opponents is not None:
            levels = [opponents] * (self.rules.players - 1) if isinstance(opponents, str) else opponents
            if len(levels) != self.rules.players - 1:
                raise ValueError(f"these rules need {self.rules.players - 1} `opponents`, not {len(levels)}")
            for seat, level in enumerate(levels, 1):
                seat_bot(self._seats[:, seat], level)
        self._masks: NDArray[np.bool_] | None = None

    @property
    def masks(self) -> NDArray[np.bool_]:
        """As of the last `observe`. A game that has ended allows only a pass, so that every mask has an action."""
        if self._masks is None:
            raise RuntimeError("call `reset` before the first `step`")
        return self._masks

    @property
    def finished(self) -> NDArray[np.bool_]:
        finished: NDArray[np.bool_] = self._games["phase"] == OVER
        return finished

    @property
    def _seats(self) -> NDArray[np.void]:
        """Not an attribute, because in a copy of the environment a view of an array would be an array of its own."""
        return self._games["seats"][:, : self.rules.players]

    def seed(self, seed: Any, which: NDArray[np.bool_] | bool = True) -> None:
        before = self._games["chance"].copy()
        set_seed(self._games, seed)
        self._games["chance"] = np.where(which, self._games["chance"], before)

    def restart(self, which: NDArray[np.bool_]) -> None:
        """Plays new games up to the agent's first decision. Nothing is earned before that."""
        self._games["deal"][which], self._games["phase"][which] = 0, OVER
        while (over := which & self.finished).any():
            play_on(self._games, np.where(over, NEXT_DEAL, GO_ON))

    def read_actions(self, actions: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The actions as numbers, and which of them the masks allow."""
        masks, numbers = self.masks, np.asarray(actions)
        if numbers.shape != (self.count,) or numbers.dtype.kind not in "iu":
            raise ValueError(f"`actions` must be {self.count} integers, not {numbers.dtype} of shape {numbers.shape}")
        numbers = numbers.astype(np.int64)
        known = numbers.clip(0, self.actions.count - 1)
        return numbers, (numbers == known) & masks[np.arange(self.count), known]

    def advance(self, actions: NDArray[np.int64]) -> Earnings:
        """Takes a legal action in each game that has not ended, and plays on to the agent's next decision."""
        games, earnings, ended = self._games, self.no_earnings(), self.finished
        play_on(games, actions)
        while (over := np.flatnonzero(self.finished & ~ended)).size:
            last = games["deal"][over] == len(self.rules.contracts)
            points, totals = self._seats["points"][over], self._seats["total"][over]
            earnings.rewards[over] += self._rewards(points, totals, last)
            ended[over[last]] = earnings.dones[over[last]] = True
            earnings.totals[over[last]] = totals[last]
            play_on(games, np.where(self.finished & ~ended, NEXT_DEAL, GO_ON))
        # A game's last observation is the first seat's.
        games["to_move"][ended] = 0
        return earnings

    def observe(self) -> NDArray[np.float32]:
        vectors, self._masks = observe_all(self._games, self.observations, self.actions)
        return vectors

    def no_earnings(self) -> Earnings:
        shape = self.count, self.rules.players
        return Earnings(np.zeros(shape, np.float32), np.zeros(self.count, np.bool_), np.zeros(shape, np.int64))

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
