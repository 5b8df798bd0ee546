"""Many games in the compiled core at once, with `expert` in some seats. It needs the extra `learn`."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from continental_bots.core.compiler import GAME_TYPE, Games, Policy, compiled
from continental_bots.core.playing import GO_ON, LEVELS, NEXT_DEAL, play, set_weights
from continental_bots.core.scoring import bag_points
from continental_bots.core.state import AUTOMATIC, LEARNER, OVER, Game, Seat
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
from continental_bots.expert.network import LARGEST_HAND, Floats, Integers, Network, shipped_network
from continental_bots.strategy.appraisal import appraise, is_stale
from continental_bots.strategy.weights import STRONG
from continental_rules.search.bags import count, size
from continental_rules.search.records import compilable

SECRET_FEATURES = 56

_libraries = cache(ThreadpoolController)


class Decisions(NamedTuple):
    """One decision in each of some games. `moves`, `actions` and `priors` have `counts[i]` rows for the `i`th."""

    tables: Floats
    secrets: Floats  # about the hidden hands, for training's critic alone
    hand_sizes: Integers
    counts: Integers
    moves: Floats
    actions: Integers
    priors: Floats

    def scores(self, network: Network) -> Floats:
        corrections = network.layers(self.tables, self.moves, self.counts)[-1]
        scores: Floats = self.priors + corrections * np.repeat(self.hand_sizes <= LARGEST_HAND, self.counts)
        return scores

    def best(self, scores: Any) -> Integers:
        """The row of each game's highest score."""
        starts = first_rows(self.counts)
        highest = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), self.counts))
        return highest[np.searchsorted(highest, starts)]


def first_rows(counts: Integers) -> Integers:
    return np.cumsum(counts) - counts


def seat_bot(seats: NDArray[np.void], level: str) -> None:
    """Gives these seats to a house bot. Where that is `expert`, play the games with `play_on` or `play_out`."""
    if level not in (*LEVELS, "expert"):
        raise ValueError(f"the house bots are {', '.join(LEVELS)} and expert, not {level!r}")
    seats["control"] = LEARNER if level == "expert" else AUTOMATIC
    set_weights(seats, LEVELS.get(level, STRONG))


def decisions(games: Games, which: Integers | None = None, secrets: bool = False) -> Decisions:
    """Of the games with these numbers, or of all. None of their deals may be over."""
    which = np.arange(len(games)) if which is None else which
    count, rows = len(which), len(which) * MOST_CANDIDATES
    asked = Decisions(
        np.empty((count, TABLE_FEATURES), np.float32),
        np.empty((count, SECRET_FEATURES * secrets), np.float32),
        np.empty(count, np.int64),
        np.empty(count, np.int64),
        np.empty((rows, MOVE_FEATURES), np.float32),
        np.empty(rows, np.int64),
        np.empty(rows, np.float32),
    )
    rows = prepare()(games, which, *asked)
    return asked._replace(moves=asked.moves[:rows], actions=asked.actions[:rows], priors=asked.priors[:rows])


def play_on(
    games: Games, actions: Integers | int, policy: Policy | None = None, network: Network | None = None
) -> None:
    """As `play`, and makes `expert`'s decisions too: in each pass, those of all the games that wait for one."""
    play(games, actions, policy)
    numbers, controls = np.arange(len(games)), games["seats"]["control"]
    while (which := np.flatnonzero((controls[numbers, games["to_move"]] == LEARNER) & (games["phase"] != OVER))).size:
        asked, actions = decisions(games, which), np.full(len(games), GO_ON)
        with _libraries().limit(limits=1):  # the matrices are small, and more threads would only wait for each other
            actions[which] = asked.actions[asked.best(asked.scores(network or shipped_network()))]
        play(games, actions, policy)


def play_out(games: Games, network: Network | None = None) -> None:
    """Plays new games between house bots to the end, where each seat has its `total` and the last deal's `points`."""
    for _ in range(games["rules"]["deals"][0]):
        play_on(games, NEXT_DEAL, network=network)


@cache
def prepare() -> Callable[..., int]:
    """Compiles the features, unless that is done."""
    matrix, integers = numba.float32[:, ::1], numba.int64[::1]
    arrays = matrix, matrix, integers, integers, matrix, integers, numba.float32[::1]
    return compiled(_describe_all, GAME_TYPE[::1], integers, *arrays)


def _describe_all(
    games: list[Game],
    which: Any,
    tables: Any,
    secrets: Any,
    sizes: Any,
    counts: Any,
    moves: Any,
    actions: Any,
    priors: Any,
) -> int:
    rows = 0
    for index in range(len(which)):
        game, at = games[which[index]], 0
        if secrets.shape[1]:
            for distance in (0, 1, nearest_to_out(game), game.rules.players - 1):
                at = write(secrets[index], at, _secrets(game, rival(game, distance)))
        sizes[index] = size(rival(game, 0).hand)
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
