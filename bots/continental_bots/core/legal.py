"""What the seat to move may do (rules 5 and 6)."""

from continental_bots.core.actions import (
    CLAIM,
    FIRST_ADDITION,
    FIRST_DISCARD,
    LAY_DOWN,
    PASS,
    STOCK,
    SWAP,
    TAKE,
    addition,
    read_addition,
    ways,
)
from continental_bots.core.chance import random_below
from continental_bots.core.melds import fitting, swappable
from continental_bots.core.state import DRAW, MAY_I, Game
from continental_rules.search.bags import held, lowest, size
from continental_rules.search.records import compilable


@compilable
def offered(game: Game) -> int:
    """The card that a draw or a claim is about."""
    return game.pile[game.pile_size - 1]


@compilable
def discardable(game: Game) -> int:
    """The set of cards that the active player may discard."""
    return 0 if game.may_lay_down and game.rules.must_lay_down else held(game.seats[game.turn].hand)


@compilable
def open_melds(game: Game) -> int:
    """How many melds the active player may add to: all, or none."""
    barred = not game.seats[game.turn].down or (game.went_down_this_turn and game.rules.lay_off_later)
    return 0 if barred else game.meld_count


@compilable
def addable(game: Game, meld: int, way: int) -> int:
    """The set of cards that the active player may add to one of the `open_melds`."""
    hand = game.seats[game.turn].hand
    if way == SWAP:
        return held(hand) & swappable(game.melds[meld], game.rules)
    cards = held(hand) & fitting(game.melds[meld], way, game.rules)
    return cards if cards and size(hand) > 1 else 0


@compilable
def is_legal(game: Game, action: int) -> bool:
    if game.phase == DRAW:
        return action in (STOCK, TAKE)
    if game.phase == MAY_I:
        return action in (CLAIM, PASS)
    if action < FIRST_DISCARD:
        return action == LAY_DOWN and game.may_lay_down
    if action < FIRST_ADDITION:
        return discardable(game) >> action - FIRST_DISCARD & 1 == 1
    meld, way, card = read_addition(game.rules, action)
    return meld < open_melds(game) and addable(game, meld, way) >> card & 1 == 1


@compilable
def random_action(game: Game) -> int:
    """Each legal action is as likely as any other."""
    if game.phase in (DRAW, MAY_I):
        return (STOCK if game.phase == DRAW else CLAIM) + random_below(game, 2)
    # Each group of actions replaces the choice so far with a chance in proportion to its size.
    first, cards = FIRST_DISCARD, discardable(game)
    seen = cards.bit_count()
    if game.may_lay_down and random_below(game, seen + 1) == 0:
        return LAY_DOWN
    for meld in range(open_melds(game)):
        for way in range(ways(game.rules)):
            group = addable(game, meld, way)
            if group:
                seen += group.bit_count()
                if random_below(game, seen) < group.bit_count():
                    first, cards = addition(game.rules, meld, way, 0), group
    for _ in range(random_below(game, cards.bit_count())):
        cards &= cards - 1
    return first + lowest(cards)
