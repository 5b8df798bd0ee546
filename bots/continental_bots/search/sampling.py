"""Plays a deal to its end many times, from worlds that agree with what one seat has seen."""

import inspect
from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from continental_bots import house
from continental_bots.core import playing
from continental_bots.core.actions import LAY_DOWN, Actions
from continental_bots.core.compiler import Games, Policy, compiled_policy, pack, repeat
from continental_bots.core.legal import is_legal, list_moves
from continental_bots.core.loading import load_meld, load_view
from continental_bots.core.state import MAY_I, PLAY, Game
from continental_bots.core.support import check_supported
from continental_bots.expert.tables import play_on, seat_bot
from continental_bots.strategy.answering import own_turn
from continental_bots.view import BotView
from continental_protocol.commands import Discard, LayDown, LayOff, Move, Swap
from continental_rules.cards import surplus
from continental_rules.refusals import IllegalMove
from continental_rules.search.bags import CARDS, EVERY_CARD, Bag, add, copy, count, remove, subtract
from continental_rules.search.loading import CARD_NUMBER

WORLDS_AT_ONCE = 32  # few enough to stay in the processor's cache


def rollouts(
    view: BotView, moves: Iterable[Move], count: int = 1000, seed: int | None = None, policy: str | Policy = "normal"
) -> NDArray[np.int64]:
    """Each seat's points at the deal's end, after each of the seat's `moves`: an array by move, world and seat.

    The unseen cards are dealt `count` times, and every move is tried in the same worlds. `policy` then plays all the
    seats: a house bot, "random", or a function on the core (see `policies`). Raises `ValueError` for a move that
    the seat cannot make now.
    """
    check_supported(view.rules)
    if count < 1:
        raise ValueError(f"`count` is the number of rollouts for each move, at least 1, not {count}")
    level, own_policy = _read_policy(policy)
    game = load_view(view._look(), view.seat)
    if not _is_asked(game, view):
        raise ValueError(f"seat {view.seat} has no move to make, so there is nothing to roll out")
    list_moves(game)
    first_moves = [_first_move(game, view, move) for move in moves]
    _stack_unseen(game)
    root = pack(game, 1)
    seat_bot(root["seats"], level)

    chance, players = np.random.default_rng(seed), view.rules.players
    points = np.empty((len(first_moves), count, players), np.int64)
    for start in range(0, count, WORLDS_AT_ONCE):
        worlds = repeat(root, min(WORLDS_AT_ONCE, count - start))
        playing.set_seed(worlds, chance)
        if view.reshuffled:
            _deal_reshuffled(worlds, view, Random(int(chance.integers(1 << 62))))
        else:
            playing.play(worlds, playing.DEAL_UNSEEN)
        for results, (action, layout) in zip(points, first_moves, strict=True):
            games = repeat(worlds, 1)
            if action == LAY_DOWN:
                games["layout"], games["layout_fixed"], games["may_lay_down"] = layout, True, True
            play_on(games, action, own_policy)
            results[start : start + len(games)] = games["seats"]["points"][:, :players]
    return points


def _read_policy(policy: Any) -> tuple[str, Policy | None]:
    """The house bot, and the policy that is asked before it."""
    policy = next((name for name, bot in house.LEVELS.items() if bot is policy), policy)
    if isinstance(policy, str):
        return ("normal", playing.random_policy()) if policy == "random" else (policy, None)
    function = getattr(policy, "py_func", policy)  # of one that numba has already wrapped
    if not inspect.isfunction(function) or len(inspect.signature(function).parameters) != 1:
        raise TypeError("a rollout policy is a house bot's name, or a function from the core's `game` to an action")
    return "normal", compiled_policy(function)


def _is_asked(game: Game, view: BotView) -> bool:
    if game.phase == MAY_I:
        return bool(game.undecided >> view.seat & 1)
    return view.table_view().status == "playing" and view.turn == view.seat and not game.declined


def _first_move(game: Game, view: BotView, move: Move) -> tuple[int, Games | None]:
    """The action, and for a lay-down the layout."""
    try:
        if isinstance(move, LayDown):
            return LAY_DOWN, _layout(game, view, move)
        if isinstance(move, LayOff | Swap) and not 0 <= move.meld < game.meld_count:
            raise ValueError(f"there is no meld {move.meld}")
        if isinstance(move, Discard | LayOff | Swap) and move.card not in view.hand:
            raise ValueError(f"the seat does not hold {move.card}")
        action = Actions(view.rules).number_at(move, view.melds)
        if not is_legal(game, action) or (isinstance(move, Swap) and view.rules.swap_wilds == "never"):
            raise ValueError("it is not one of the legal moves")
    except (IllegalMove, ValueError) as refusal:
        raise ValueError(f"cannot roll out {move}: {refusal}") from None
    return action, None


def _layout(game: Game, view: BotView, move: LayDown) -> Games:
    cards = [card for meld in move.melds for card in meld]
    if view.down or game.phase != PLAY or surplus(cards, view.hand):
        raise ValueError("the seat cannot lay those cards down now")
    laid = Game()
    for index, meld in enumerate(own_turn(view._look()).check_lay_down(move.melds, view.rules)):
        load_meld(laid.layout[index], meld, game.rules)
    return pack(laid, 1)["layout"]


def _stack_unseen(game: Game) -> None:
    """Puts the cards whose places are unknown on the stock, as `DEAL_UNSEEN` expects."""
    unseen = Bag()
    copy(unseen, game.in_play, EVERY_CARD)
    for seat in range(game.rules.players):
        subtract(unseen, game.seats[seat].hand)
    stock = game.stock[: game.stock_size] if game.stock_known else []
    for card in stock:
        remove(unseen, 1 << card)
    stock += [card for card in range(CARDS) for _ in range(count(unseen, 1 << card))]
    game.stock[: len(stock)], game.stock_size = stock, len(stock)


def _deal_reshuffled(worlds: Games, view: BotView, chance: Random) -> None:
    """Only some of the unseen cards can lie in a reshuffled stock. That is rare, so the slower `view.sample` deals."""
    worlds["stock_size"], worlds["seats"]["unknown"] = view.stock, 0
    for stock, hands in zip(worlds["stock"], worlds["seats"]["hand"], strict=True):
        position = view.sample(chance)
        stock[: view.stock] = [CARD_NUMBER[card] for card in reversed(position.stock)]
        for seat, cards in enumerate(position.hands):
            bag = Bag()
            for card in cards:
                add(bag, 1 << CARD_NUMBER[card])
            hands[seat] = bag.one, bag.two, bag.three, bag.four, bag.jokers
