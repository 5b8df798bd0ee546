"""What the seat to move may do (rules 5 and 6)."""

from continental_bots.core.actions import (
    CLAIM,
    FIRST_ADDITION,
    FIRST_DISCARD,
    LAY_DOWN,
    PASS,
    STOCK,
    TAKE,
    addition,
    read_addition,
    ways,
)
from continental_bots.core.chance import random_below
from continental_bots.core.layout import find_layout
from continental_bots.core.melds import copy_meld, extend, fitting, swap, swappable, taken_by
from continental_bots.core.state import DISCARD_LAST, DRAW, LAY_OFF_LAST, MAY_I, PLAY, SWAP, WAYS, Game
from continental_rules.search.bags import EVERY_CARD, add, copy, held, lowest, remove, size
from continental_rules.search.records import compilable


@compilable
def offered(game: Game) -> int:
    """The card that a draw or a claim is about."""
    return game.pile[game.pile_size - 1]


@compilable
def list_moves(game: Game) -> None:
    """Works out what a prompt would list."""
    rules, seat = game.rules, game.seats[game.turn]
    game.may_take = rules.take_when_down or not seat.down
    game.may_lay_down = game.phase == PLAY and not seat.down and find_layout(game)
    must_meld = (game.may_lay_down and rules.must_lay_down) or (
        rules.last_card == LAY_OFF_LAST and size(seat.hand) == 1
    )
    game.may_discard = 0 if must_meld else held(seat.hand)
    may_add = game.phase == PLAY and seat.down and not (game.went_down_this_turn and rules.lay_off_later)
    game.open_melds = game.meld_count if may_add else 0
    for meld in range(game.open_melds):
        for way in range(ways(rules)):
            game.may_add[meld * WAYS + way] = _find_addable(game, meld, way)


@compilable
def _find_addable(game: Game, meld: int, way: int) -> int:
    rules, hand = game.rules, game.seats[game.turn].hand
    cards = held(hand) & (swappable(game.melds[meld], rules) if way == SWAP else fitting(game.melds[meld], way, rules))
    kept = size(hand) - (way != SWAP) if cards else 0
    if kept == 1 and rules.last_card == LAY_OFF_LAST:
        for card in (lowest(cards), cards.bit_length() - 1):
            cards &= ~(0 if _frees_last_card(game, meld, way, card) else 1 << card)
    return cards if kept or rules.last_card != DISCARD_LAST else 0


@compilable
def _frees_last_card(game: Game, meld: int, way: int, card: int) -> bool:
    """Whether the one card that an addition leaves in the hand could then be laid off."""
    rules, probe, rest = game.rules, game.scratch.probe, game.scratch.rest
    copy_meld(probe, game.melds[meld])
    copy(rest, game.seats[game.turn].hand, EVERY_CARD)
    remove(rest, 1 << card)
    if way == SWAP:
        add(rest, 1 << swap(probe, card, rules))
    else:
        extend(probe, card, way, rules)
    takes = taken_by(probe, rules)
    for other in range(game.meld_count):
        takes |= 0 if other == meld else taken_by(game.melds[other], rules)
    return held(rest) & takes > 0


@compilable
def addable(game: Game, meld: int, way: int) -> int:
    """The set of cards that are listed for adding to one of the `open_melds`."""
    return game.may_add[meld * WAYS + way]


@compilable
def is_legal(game: Game, action: int) -> bool:
    if game.phase == DRAW:
        return action == STOCK or (action == TAKE and game.may_take)
    if game.phase == MAY_I:
        return action in (CLAIM, PASS)
    if action < FIRST_DISCARD:
        return action == LAY_DOWN and game.may_lay_down
    if action < FIRST_ADDITION:
        return game.may_discard >> action - FIRST_DISCARD & 1 == 1
    meld, way, card = read_addition(game.rules, action)
    return meld < game.open_melds and addable(game, meld, way) >> card & 1 == 1


@compilable
def random_action(game: Game) -> int:
    """Each legal action is as likely as any other."""
    if game.phase == DRAW:
        return STOCK + random_below(game, 1 + game.may_take)
    if game.phase == MAY_I:
        return CLAIM + random_below(game, 2)
    # Each group of actions replaces the choice so far with a chance in proportion to its size.
    first, cards = FIRST_DISCARD, game.may_discard
    seen = cards.bit_count()
    if game.may_lay_down and random_below(game, seen + 1) == 0:
        return LAY_DOWN
    for meld in range(game.open_melds):
        for way in range(ways(game.rules)):
            group = addable(game, meld, way)
            if group:
                seen += group.bit_count()
                if random_below(game, seen) < group.bit_count():
                    first, cards = addition(game.rules, meld, way, 0), group
    for _ in range(random_below(game, cards.bit_count())):
        cards &= cards - 1
    return first + lowest(cards)
