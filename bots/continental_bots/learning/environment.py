"""The table as PettingZoo's agent-environment cycle."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from continental_bots.bot import Policy
from continental_bots.core.actions import Actions
from continental_bots.learning.observations import Observations
from continental_bots.local_table import LocalTable
from continental_bots.strategy.answering import improved
from continental_protocol.commands import Move
from continental_rules.cards import spell
from continental_rules.options import make_rules
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for

Observation: TypeAlias = dict[str, NDArray[Any]]
Reward: TypeAlias = Literal["win", "points"]
POINTS_PER_REWARD = 100


def check_reward(reward: Reward) -> None:
    if reward not in ("win", "points"):
        raise ValueError(f'`reward` is "win" or "points", not {reward!r}')


def env(
    rules: Mapping[str, Any] | None = None, reward: Reward = "win", render_mode: str | None = None
) -> AECEnv[str, Observation, int]:
    """`rules` are options as in `create_table`."""
    return OrderEnforcingWrapper(ContinentalEnv(rules, reward, render_mode))


class ContinentalEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """An episode is one game. Those who may claim a card act in a random order, and then the active player draws."""

    metadata = {"name": "continental_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self, rules: Mapping[str, Any] | None = None, reward: Reward = "win", render_mode: str | None = None
    ) -> None:
        super().__init__()
        check_reward(reward)
        if render_mode not in (None, "ansi"):
            raise ValueError(f'`render_mode` is "ansi" or None, not {render_mode!r}')
        self.rules, self.reward, self.render_mode = make_rules(rules), reward, render_mode
        self.actions, self.observations = Actions(self.rules), Observations(self.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.action_spaces = {agent: spaces.Discrete(self.actions.count) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = Random()
        self._due: list[int] = []  # seats with an open prompt; the last acts first
        self._legal: dict[int, Move] = {}

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self.observations.size,), np.float32),
            action_mask=spaces.Box(0, 1, (self.actions.count,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the cards of a practice table with that seed, and also fixes the episodes that follow."""
        cards = self._seeds.getrandbits(63) if seed is None else int(seed)
        self._seeds.seed(cards)
        self._local = LocalTable(self.rules, cards, self.possible_agents)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._due = []
        self._local.deal()
        self._select_agent()

    def observe(self, agent: str) -> Observation:
        seat, table = self.possible_agents.index(agent), self._local.table
        mask = np.zeros(self.actions.count, np.int8)
        if agent == self.agent_selection:
            mask[list(self._legal)] = 1
        vector = self.observations.encode(view_for(table, seat), seat, table.players[seat].prompt_kind)
        return {"observation": vector, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action outside the mask raises `ValueError` and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._legal:
            raise ValueError(f"{agent} cannot take action {action} now; the mask allows {sorted(self._legal)}")
        seat, move = self._due.pop(), self._legal[int(action)]
        self._local.move(seat, improved(move, self._local.views[seat]._look(), seat))
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        self._settle_deal()
        self._accumulate_rewards()
        self._select_agent()

    def action_of(self, bot: Policy) -> int:
        """What a bot that is a function, such as `house.strong`, would do for the agent whose step it is."""
        view = self._local.views[self._due[-1]]
        return self.actions.number_at(bot(view, prompt_for(self._local.table, view.seat)), view.melds)

    def render(self) -> str | None:
        """The table as the agent whose step it is sees it."""
        if not self.render_mode:
            return None
        view = self._local.views[self.possible_agents.index(self.agent_selection)]
        return "\n".join(
            [
                f"Deal {view.deal}: {view.contract}. Stock {view.stock}. Pile: {spell(view.discards[-1:])}",
                *(f"{seat.name}: {seat.cards} cards, {seat.total} points" for seat in view.seats),
                *(f"Meld {meld.id}: {spell(meld.cards)}" for meld in view.melds),
                f"Hand of {self.agent_selection}: {spell(view.hand)}",
            ]
        )

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks this of an environment that renders."""

    def _settle_deal(self) -> None:
        """If a deal has ended: gives the rewards, and starts the next or ends the episode."""
        game = self._local.table.game
        if not game or not game.ended:
            return
        points, others = game.ended.points, self.rules.players - 1
        for seat, agent in enumerate(self.agents):
            if self.reward == "points":
                self.rewards[agent] = ((sum(points) - points[seat]) / others - points[seat]) / POINTS_PER_REWARD
            elif game.winners:
                self.rewards[agent] = (seat in game.winners) / len(game.winners)
            if game.winners:
                self.terminations[agent], self.infos[agent] = True, {"total": game.totals[seat]}
        self._local.deal()

    def _select_agent(self) -> None:
        table = self._local.table
        if not self._due:
            kinds = [seat.prompt_kind for seat in table.players]
            claimers = [seat for seat, kind in enumerate(kinds) if kind == "may_i"]
            self._local.arrivals.shuffle(claimers)
            self._due = [seat for seat, kind in enumerate(kinds) if kind in ("draw", "play")] + claimers
        seat = self._due[-1] if self._due else 0
        self.agent_selection = self.possible_agents[seat]
        self._legal = {self.actions.number(move): move for move in prompt_for(table, seat).moves}
