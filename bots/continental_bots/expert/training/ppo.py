"""Proximal policy optimisation. An episode is one seat's deal, and only the critic sees the hidden hands."""

from typing import Any, NamedTuple

import numpy as np

from continental_bots.core.actions import LAY_DOWN
from continental_bots.core.playing import GO_ON, NEXT_DEAL, play
from continental_bots.core.state import MAX_PLAYERS, OVER
from continental_bots.expert.features import MOVE_FEATURES, TABLE_FEATURES
from continental_bots.expert.network import Floats, Integers, Network
from continental_bots.expert.tables import SECRET_FEATURES, Decisions, decisions, first_rows
from continental_bots.expert.training.gradients import Learner
from continental_bots.expert.training.league import new_league
from continental_bots.expert.training.rewards import rewards

TABLES = 512
STEPS = 48  # decisions at each table in a round
STEPS_PER_BATCH = 4
WIDTHS = (96, 32)
RATE = 0.002
# The bonus for entropy. Without a large one, the network soon stops trying both answers to an offer.
OFFER_ENTROPY, PLAY_ENTROPY = 0.1, 0.03
CLIP = 0.2
LAMBDA = 0.65


class Step(NamedTuple):
    """One decision at every table, and what came of it."""

    asked: Decisions
    seats: Integers
    chosen: Integers  # each table's candidate, counted from its first
    log_chances: Floats
    values: Floats
    ended: Integers  # the tables whose deals were over before their next decision
    rewards: Any  # for those, by seat


class Trainer:
    """Improves `policy.network` with each call of `round`. The seed fixes all that it does."""

    def __init__(self, seed: int, tables: int = TABLES, start: Network | None = None) -> None:
        self._chance = np.random.default_rng(seed)
        self._games = new_league(tables, self._chance)
        self.policy = Learner(TABLE_FEATURES, MOVE_FEATURES, WIDTHS, self._chance)
        self.critic = Learner(TABLE_FEATURES, SECRET_FEATURES, WIDTHS, self._chance)
        self.policy.network, self.deals = start or self.policy.network, 0
        self._deal()

    def round(self, remaining: float, critic_only: bool = False) -> float:
        """Plays and then learns, ever less as `remaining` falls from 1 to 0. Gives seat 0's mean reward."""
        steps = [self._step() for _ in range(STEPS)]
        advantages = _advantages(steps)
        scale = 1 / (advantages.std() + 1e-6)
        rate, curiosity = RATE * (0.01 + remaining), 0.3 + 0.7 * remaining
        for batch in self._chance.permutation(STEPS).reshape(-1, STEPS_PER_BATCH):
            asked = Decisions(*map(np.concatenate, zip(*(steps[index].asked for index in batch), strict=True)))
            chosen, log_chances, values = (
                np.concatenate([getattr(steps[index], part) for index in batch])
                for part in ("chosen", "log_chances", "values")
            )
            gains = advantages[batch].ravel()
            errors = self.critic.scores(asked.tables, asked.secrets, np.ones_like(asked.counts)) - (values + gains)
            self.critic.descend(errors / len(errors), rate)
            if not critic_only:
                self.policy.descend(self._slopes(asked, chosen, log_chances, gains * scale, curiosity), rate)
        return float(np.concatenate([step.rewards[:, 0] for step in steps]).mean())

    def _step(self) -> Step:
        games = self._games
        asked, seats = decisions(games, secrets=True), games["to_move"].copy()
        log_chances = _log_softmax(asked.scores(self.policy.network), asked.counts)
        rows = asked.best(log_chances + self._chance.gumbel(size=len(log_chances)))
        values = self.critic.network.layers(asked.tables, asked.secrets, np.ones_like(asked.counts))[-1]
        play(games, asked.actions[rows])
        ended = np.flatnonzero(games["phase"] == OVER)
        step = Step(
            asked, seats, rows - first_rows(asked.counts), log_chances[rows], values, ended, rewards(games, ended)
        )
        self.deals += len(ended)
        self._deal()
        return step

    def _deal(self) -> None:
        """A deal can end before the network has anything to decide in it."""
        while (over := self._games["phase"] == OVER).any():
            play(self._games, np.where(over, NEXT_DEAL, GO_ON))

    def _slopes(self, asked: Decisions, chosen: Integers, before: Floats, gains: Floats, curiosity: float) -> Floats:
        """The derivative by each score of the mean clipped loss, less the bonus for entropy."""
        counts, starts = asked.counts, first_rows(asked.counts)
        logs = _log_softmax(asked.priors + self.policy.scores(asked.tables, asked.moves, counts), counts)
        chances, ratios = np.exp(logs), np.exp(logs[starts + chosen] - before)
        pull = np.where(np.where(gains > 0, ratios < 1 + CLIP, ratios > 1 - CLIP), gains * np.minimum(ratios, 3), 0)
        entropies = -np.add.reduceat(chances * logs, starts)
        bonus = np.where(asked.actions[starts] < LAY_DOWN, OFFER_ENTROPY, PLAY_ENTROPY).astype(np.float32) * curiosity
        slopes: Floats = chances * (np.repeat(pull + bonus * entropies, counts) + np.repeat(bonus, counts) * logs)
        slopes[starts + chosen] -= pull
        slopes /= len(gains)
        return slopes


def _log_softmax(scores: Floats, counts: Integers) -> Floats:
    starts = first_rows(counts)
    # Chances so small that they are denormal numbers would slow the arithmetic down.
    scores = np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), counts), -30)
    logs: Floats = scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), counts)
    return logs


def _advantages(steps: list[Step]) -> Floats:
    """Generalised advantage estimates, by step and table. A seat's last decision in an unfinished deal gets 0."""
    tables = np.arange(len(steps[0].seats))
    targets = np.full((len(tables), MAX_PLAYERS), np.nan, np.float32)  # what each seat's next decision came to
    advantages = np.zeros((len(steps), len(tables)), np.float32)
    for advantage, step in zip(advantages[::-1], steps[::-1], strict=True):
        targets[step.ended] = step.rewards
        advantage[:] = np.nan_to_num(targets[tables, step.seats] - step.values)
        targets[tables, step.seats] = step.values + LAMBDA * advantage
    return advantages
