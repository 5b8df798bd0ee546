"""Plays many games at once in compiled code. The first use on a machine compiles it."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from continental_bots.core.actions import HOUSE, LAY_DOWN
from continental_bots.core.chance import SEEDS
from continental_bots.core.compiler import GAME_TYPE, POLICY_TYPE, Games, Policy, compiled, pack
from continental_bots.core.game import apply, deal_unseen, next_deal
from continental_bots.core.legal import is_legal, random_action
from continental_bots.core.loading import new_game
from continental_bots.core.state import AGENT, LEARNER, OVER, Game
from continental_bots.core.support import check_supported
from continental_bots.strategy.appraisal import appraise
from continental_bots.strategy.policy import choose, routine
from continental_bots.strategy.shedding import improve_layout
from continental_bots.strategy.weights import EASY, NORMAL, STRONG, Weights
from continental_rules.ruleset import RuleSet

LEVELS = {"easy": EASY, "normal": NORMAL, "strong": STRONG}
# What `play` takes in place of an action.
GO_ON, NEXT_DEAL, DEAL_UNSEEN = -2, -3, -4


def new_games(rules: RuleSet, count: int, seed: Any = None) -> Games:
    """Games that await `NEXT_DEAL`, with `normal` in every seat. Raises `Unsupported`."""
    check_supported(rules)
    games = pack(new_game(rules), count)
    set_weights(games["seats"], NORMAL)
    set_seed(games, seed)
    return games


def set_weights(seats: NDArray[np.void], weights: Weights) -> None:
    seats["weights"] = astuple(weights)


def set_seed(games: Games, seed: Any) -> None:
    """`seed` is whatever `numpy.random.default_rng` takes."""
    games["chance"] = np.random.default_rng(seed).integers(1, SEEDS, len(games))


def play(games: Games, actions: NDArray[np.int64] | int, policy: Policy | None = None) -> None:
    """Takes an action in each game, and plays on until its deal is over or the caller is to move.

    `policy` moves for the seats that are not the caller's, and by default leaves that to their house bots. An illegal
    action raises `ValueError`, and the games after that one have then not moved.
    """
    actions = np.full(len(games), actions, np.int64)
    stopped = _compiled_play()(games, actions, policy or house_policy())
    if stopped >= 0:
        game = games[stopped]
        raise ValueError(f"action {game['last_action']} is not legal for seat {game['to_move']} at that point")


def prepare() -> None:
    """Compiles now what `play` would compile at its first call."""
    _compiled_play()
    house_policy()


@cache
def house_policy() -> Policy:
    return compiled(_leave_to_house, GAME_TYPE)


@cache
def random_policy() -> Policy:
    return compiled(_move_at_random, GAME_TYPE)


@cache
def _compiled_play() -> Callable[..., int]:
    return compiled(_play, GAME_TYPE[::1], numba.int64[::1], POLICY_TYPE)


def _leave_to_house(game: Game) -> int:
    return int(HOUSE)


def _move_at_random(game: Game) -> int:
    return random_action(game)


def _play(games: list[Game], actions: list[int], policy: Policy) -> int:
    """Gives the first game in which an action was illegal, or -1."""
    for index in range(len(games)):
        game, action = games[index], actions[index]
        if action == DEAL_UNSEEN:
            deal_unseen(game)
            continue
        if action == NEXT_DEAL:
            next_deal(game)
            action = GO_ON
        while game.phase != OVER:
            seat = game.seats[game.to_move]
            if action == GO_ON:
                if seat.control == AGENT:
                    break
                action = policy(game)
            if action == HOUSE:
                action = routine(game)
            if action == HOUSE:
                if seat.control == LEARNER:
                    break
                action = choose(game)
            game.last_action = action
            if not is_legal(game, action):
                return index
            if action == LAY_DOWN and not (game.layout_fixed or game.all_at_once):
                appraise(game, seat.hand, game.scratch.whole, False)
                improve_layout(game)
            apply(game, action)
            action = GO_ON
    return -1
