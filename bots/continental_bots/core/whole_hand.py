"""The exact search for a lay-down of the whole hand, where only jokers are wild and one natural makes a meld.

It looks for melds that hold every natural and have no more gaps than there are jokers. A meld that is left with
no natural can then borrow one from another, and jokers that are left over can go anywhere.
"""

from continental_bots.core.actions import HIGH, LOW
from continental_bots.core.layout import GAP, begin_meld, fill_gaps, take_for_trio
from continental_bots.core.melds import extend
from continental_bots.core.state import TRIOS, Game, Meld
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE
from continental_rules.search.bags import (
    ACES,
    CLUBS,
    EVERY_CARD,
    JOKER,
    PLAIN,
    RANKS,
    Bag,
    copy,
    count,
    lowest,
    remove,
    size,
    spread,
)
from continental_rules.search.records import compilable

_SIZES = MAX_STRAIGHT - STRAIGHT_SIZE + 1


@compilable
def find_whole_hand(game: Game) -> bool:
    """Whether the active player can lay down every card. If so, `Game.layout` is a way to do it."""
    steps, hand = game.scratch.steps, game.seats[game.turn].hand
    too_many = not game.trios and size(hand) > MAX_STRAIGHT * game.straights
    if too_many or count(hand, PLAIN) < game.trios + game.straights:
        return False
    copy(steps[0].before.spare, hand, PLAIN)
    steps[0].before.gaps = steps[0].next = depth = 0
    while depth >= 0:
        if depth < game.straights:
            depth += 1 if _next_straight(game, depth, hand.jokers) else -1
        elif _choose_trios(game, hand.jokers):
            _lay_out(game, hand)
            return True
        else:
            depth -= 1
    return False


@compilable
def _next_straight(game: Game, depth: int, jokers: int) -> bool:
    """Moves this level of the search on to its next straight, which takes every card that it can."""
    step, after = game.scratch.steps[depth], game.scratch.steps[depth + 1]
    spare, needed = step.before.spare, 0
    if not game.trios:
        if _straights_needed(spare) > game.straights - depth:
            return False
        needed = spare.one & -spare.one  # some straight must hold this card, so it may as well be the next
    for choice in range(step.next, TRIOS * _SIZES):
        first, length = choice // _SIZES, STRAIGHT_SIZE + choice % _SIZES
        places = spread(first, (1 << length) - 1)
        gaps = step.before.gaps + (places & ~spare.one).bit_count()
        if gaps <= jokers and not needed & ~places and (game.rules.turn_corner or first % RANKS + length <= RANKS + 1):
            step.next, step.shape, step.size, step.naturals = choice + 1, first, length, places & spare.one
            copy(after.before.spare, spare, PLAIN)
            remove(after.before.spare, places)
            after.before.gaps, after.next = gaps, 0
            return True
    return False


@compilable
def _straights_needed(bag: Bag) -> int:
    """A straight has one suit, and one copy of a card."""
    needed = 0
    for cards in (bag.one, bag.two, bag.three, bag.four):
        for first in range(0, JOKER, RANKS):
            needed += min(1, cards >> first & CLUBS)
    return needed


@compilable
def _choose_trios(game: Game, jokers: int) -> bool:
    """One trio for each rank that the straights leave, and any others of the ranks that have most to spare."""
    steps = game.scratch.steps
    spare, gaps = steps[game.straights].before.spare, steps[game.straights].before.gaps
    homeless = spare.one
    for depth in range(game.straights, game.straights + game.trios):
        rank = lowest(homeless) % RANKS if homeless else 0
        for other in range(0 if homeless else RANKS):
            if count(spare, ACES << other) > count(spare, ACES << rank):
                rank = other
        homeless &= ~(ACES << rank)
        step = steps[depth]
        step.shape, step.size, step.naturals = TRIOS + rank, TRIO_SIZE, min(TRIO_SIZE, count(spare, ACES << rank))
        for _ in range(step.naturals):
            take_for_trio(spare, rank, game.rules.wilds)
        gaps += TRIO_SIZE - step.naturals
    return not homeless and gaps <= jokers


@compilable
def _lay_out(game: Game, hand: Bag) -> None:
    steps, left, melds = game.scratch.steps, game.scratch.left, game.trios + game.straights
    copy(left, hand, EVERY_CARD)
    for depth in range(melds):
        begin_meld(game, depth, steps[depth].shape, steps[depth].size, steps[depth].naturals)
    for index in range(melds):
        for other in range(melds):
            if not _naturals(game.layout[index]) and _naturals(game.layout[other]) > 1:
                _lend(game.layout[other], game.layout[index])
    for index in range(melds):
        fill_gaps(game, game.layout[index])
    for index in range(melds):
        meld = game.layout[index]
        while left.one & meld.high or (left.jokers and meld.high | meld.low):
            card = lowest(left.one & meld.high) if left.one & meld.high else JOKER
            remove(left, 1 << card)
            extend(meld, card, HIGH if meld.high else LOW, game.rules)


@compilable
def _naturals(meld: Meld) -> int:
    naturals = 0
    for place in range(meld.size):
        naturals += meld.cards[place] != GAP
    return naturals


@compilable
def _lend(lender: Meld, meld: Meld) -> None:
    """Moves a natural to a meld that has none, and which therefore can lie anywhere."""
    place = 0
    while lender.cards[place] == GAP:
        place += 1
    card, lender.cards[place] = lender.cards[place], GAP
    place = max(0, card % RANKS + meld.size - RANKS - 1) if meld.straight else 0
    meld.first = card - place if meld.straight else card % RANKS
    meld.cards[place] = card
