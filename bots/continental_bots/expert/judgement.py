"""From a view and a prompt to `expert`'s opinion of each move. Nothing here is compiled."""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from continental_bots.core.actions import FIRST_ADDITION, HOUSE, Actions
from continental_bots.core.loading import load_prompt, load_view
from continental_bots.core.state import Game
from continental_bots.expert.candidates import LIKELY, MOST_CANDIDATES, RULED_OUT, SURE
from continental_bots.expert.features import MOVE_FEATURES, TABLE_FEATURES, describe
from continental_bots.expert.network import LARGEST_HAND, Floats, shipped_network
from continental_bots.strategy.answering import improved
from continental_bots.strategy.policy import routine
from continental_bots.strategy.shedding import shed_hand
from continental_bots.strategy.weights import STRONG
from continental_bots.view import BotView
from continental_protocol.commands import Discard, LayOff, Move, Swap
from continental_protocol.frames import Prompt
from continental_rules.melds import swap_place
from continental_rules.search.bags import size
from continental_rules.search.loading import bag_of


class Choice(NamedTuple):
    """A move, and how much worse `expert` thinks it than its own: the natural log of the odds against it."""

    move: Move
    disagreement: float


def best_move(view: BotView, prompt: Prompt) -> Move:
    game, listed = load_decision(view, prompt)
    if (action := routine(game)) == HOUSE:
        scores = _scores(game)
        action = max(scores, key=scores.__getitem__)
    return improved(listed[action], view._look(), view.seat)


def rank_moves(view: BotView, prompt: Prompt) -> list[Choice]:
    """Every move of the prompt, best first. The first is `best_move`'s, and one lay-down stands for them all."""
    game, listed = load_decision(view, prompt)
    if (best := routine(game)) == HOUSE:
        scores = _scores(game)
        best = max(scores, key=scores.__getitem__)
        gaps = {action: scores[best] - score for action, score in scores.items()}
        # What is not a candidate breaks up a plan, or throws away what could be laid off.
        gaps = dict.fromkeys(listed, max(SURE, *gaps.values()) + 1) | gaps
    elif best >= FIRST_ADDITION:
        kept = {action: cards_kept(view, move) for action, move in listed.items()}
        gaps = {action: LIKELY * max(0, cards - kept[best]) for action, cards in kept.items()}
    else:
        gaps = dict.fromkeys(listed, RULED_OUT) | {best: 0.0}
    for action, move in listed.items():
        # Of the clearly worse moves, throwing a wild away is among the worst.
        if gaps[action] >= LIKELY and isinstance(move, Discard) and view.is_wild(move.card):
            gaps[action] = max(gaps[action], RULED_OUT)
    order = sorted(listed, key=lambda action: (gaps[action], action != best))
    return [Choice(improved(listed[action], view._look(), view.seat), gaps[action]) for action in order]


def disagreement(view: BotView, prompt: Prompt, move: Move) -> float:
    """What `rank_moves` gives for a legal move, however it is written."""
    actions = Actions(view.rules)
    gaps = {actions.number(choice.move): choice.disagreement for choice in rank_moves(view, prompt)}
    return gaps[actions.number_at(move, view.melds)]


def load_decision(view: BotView, prompt: Prompt) -> tuple[Game, dict[int, Move]]:
    """The game, and the prompt's moves by their actions."""
    game = load_view(view._look(), view.seat)
    return game, load_prompt(game, view._look(), prompt)


def features_of(game: Game) -> tuple[Floats, Floats, list[int], list[float]]:
    """The table's features, and each candidate's features, action and prior."""
    game.seats[game.to_move].weights = STRONG
    table: Any = np.empty(TABLE_FEATURES, np.float32)
    moves: Any = np.empty((MOST_CANDIDATES, MOVE_FEATURES), np.float32)
    actions, priors = [0] * MOST_CANDIDATES, [0.0] * MOST_CANDIDATES
    count = describe(game, table, moves, actions, priors)
    return table, moves[:count], actions[:count], priors[:count]


def _scores(game: Game) -> dict[int, float]:
    table, moves, actions, priors = features_of(game)
    if size(game.seats[game.to_move].hand) > LARGEST_HAND:
        return dict(zip(actions, priors, strict=True))
    corrections = shipped_network().layers(table[None], moves, np.array([len(actions)]))[-1]
    return dict(zip(actions, (corrections + priors).tolist(), strict=True))


def cards_kept(view: BotView, move: Move) -> int:
    """At the end of the turn, by a seat that is down and makes the best of it after this move."""
    assert isinstance(move, Discard | LayOff | Swap)
    hand, melds = view.hand_without(move.card), view.melds
    if isinstance(move, Discard):
        return len(hand)
    meld = melds[move.meld]
    if isinstance(move, LayOff):
        melds[move.meld] = meld.extended(move.card, move.end)
    elif (place := swap_place(meld, move.card, view.rules)) is not None:
        hand.append(meld.cards[place])
        melds[move.meld] = meld.replaced(place, move.card)
    after = load_view(replace(view._look(), melds=melds), view.seat)
    return max(0, len(hand) - shed_hand(after, bag_of(hand)) - 1)
