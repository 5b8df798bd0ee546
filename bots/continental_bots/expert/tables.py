"""Many games in the compiled core at once, with a network deciding for some seats. It needs the extra `learn`."""

from collections.abc import Callable, MutableSequence
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np

from continental_bots.core.compiler import GAME_TYPE, Games, Policy, compiled
from continental_bots.core.playing import GO_ON, NEXT_DEAL, new_games, play, set_weights
from continental_bots.core.scoring import bag_points
from continental_bots.core.state import LEARNER, OVER, Game, Seat
from continental_bots.expert.candidates import MOST_CANDIDATES
from continental_bots.expert.features import (
    MOVE_FEATURES,
    TABLE_FEATURES,
    Values,
    describe,
    flag,
    nearest_to_out,
    rival,
    write,
)
from continental_bots.expert.network import Floats, Integers, Network
from continental_bots.strategy.appraisal import appraise, is_stale
from continental_bots.strategy.weights import STRONG, Weights
from continental_rules.ruleset import RuleSet
from continental_rules.search.bags import count, size
from continental_rules.search.records import compilable

SECRET_FEATURES = 56


class Decisions(NamedTuple):
    """One decision in each game. `moves`, `actions` and `priors` have `counts[i]` rows for game `i`."""

    tables: Floats
    secrets: Floats  # about the hidden hands, for training's critic alone
    counts: Integers
    moves: Floats
    actions: Integers
    priors: Floats

    def scores(self, network: Network) -> Floats:
        return self.priors + network.layers(self.tables, self.moves, self.counts)[-1]

    def best(self, scores: Any) -> Integers:
        """The row of each game's highest score."""
        starts = first_rows(self.counts)
        highest = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), self.counts))
        return highest[np.searchsorted(highest, starts)]


def first_rows(counts: Integers) -> Integers:
    return np.cumsum(counts) - counts


def seat_learners(seats: Any) -> None:
    """Makes these seats' decisions the caller's."""
    seats["control"] = LEARNER
    set_weights(seats, STRONG)


def decisions(games: Games) -> Decisions:
    """A game whose deal is over gets one candidate, `GO_ON`."""
    tables, secrets = (np.zeros((len(games), width), np.float32) for width in (TABLE_FEATURES, SECRET_FEATURES))
    counts = np.empty(len(games), np.int64)
    moves, actions, priors = _room(len(games))
    rows = _compiled_describe()(games, tables, secrets, counts, moves, actions, priors)
    return Decisions(tables, secrets, counts, moves[:rows].copy(), actions[:rows].copy(), priors[:rows].copy())


def match(
    network: Network | None, rules: RuleSet, opponents: Weights, count: int, seed: int, policy: Policy | None = None
) -> Integers:
    """The totals, by game and seat, with the network in seat 0; or `strong`, if there is none."""
    games = new_games(rules, count, seed)
    set_weights(games["seats"], opponents)
    set_weights(games["seats"][:, 0], STRONG)
    if network:
        seat_learners(games["seats"][:, 0])
    play(games, NEXT_DEAL, policy)
    while True:
        over = games["phase"] == OVER
        finished = over & (games["deal"] == len(rules.contracts))
        if finished.all():
            totals: Integers = games["seats"]["total"][:, : rules.players]
            return totals
        actions = np.where(finished, GO_ON, NEXT_DEAL)
        if network:
            asked = decisions(games)
            actions = np.where(over, actions, asked.actions[asked.best(asked.scores(network))])
        play(games, actions, policy)


@cache
def _room(games: int) -> tuple[Floats, Integers, Floats]:
    rows = games * MOST_CANDIDATES
    return np.zeros((rows, MOVE_FEATURES), np.float32), np.zeros(rows, np.int64), np.zeros(rows, np.float32)


@cache
def _compiled_describe() -> Callable[..., int]:
    matrix, integers = numba.float32[:, ::1], numba.int64[::1]
    return compiled(_describe_all, GAME_TYPE[::1], matrix, matrix, integers, matrix, integers, numba.float32[::1])


def _describe_all(
    games: list[Game], tables: Any, secrets: Any, counts: MutableSequence[int], moves: Any, actions: Any, priors: Any
) -> int:
    rows = 0
    for index in range(len(games)):
        game = games[index]
        if game.phase == OVER:
            counts[index], actions[rows] = 1, GO_ON
        else:
            at = 0
            for distance in (0, 1, nearest_to_out(game), game.rules.players - 1):
                at = write(secrets[index], at, _secrets(game, rival(game, distance)))
            counts[index] = describe(game, tables[index], moves[rows:], actions[rows:], priors[rows:])
        rows += counts[index]
    return rows


@compilable
def _secrets(game: Game, seat: Seat) -> Values:
    outlook, up = seat.outlook, flag(not seat.down)
    if not seat.down and is_stale(game, seat):
        appraise(game, seat.hand, outlook, False)
    ready = up * (outlook.lacking == 0)
    return (
        flag(seat.down),
        size(seat.hand) / 10,
        bag_points(seat.hand, game.rules) / 80,
        count(seat.hand, game.rules.wilds) / 2,
        up * outlook.lacking / 2,
        ready,
        up * (outlook.lacking == 1),
        up * outlook.dead / 4,
        up * 2 / (1 + outlook.dead),
        ready * 2 / (1 + outlook.dead),
        up * (count(game.in_play, outlook.wanted) - count(seat.hand, outlook.wanted)) / 10,
        up * count(game.in_play, outlook.takes) / 20,
        flag(seat.weights.outs > 0),
        flag(seat.control == LEARNER),
    )
