"""Builds `Game.layout` out of the cards in `Scratch.left`: first every meld's naturals, and then the wilds."""

from continental_bots.core.melds import read_cards
from continental_bots.core.scoring import dearest
from continental_bots.core.state import TRIOS, Game, Meld
from continental_rules.ruleset import TRIO_SIZE
from continental_rules.search.bags import ACES, Bag, commonest, held, lowest, remove, spread
from continental_rules.search.records import compilable

GAP = -1


@compilable
def take_for_trio(bag: Bag, rank: int, wilds: int) -> int:
    """Removes and gives a card of the rank, and a wild one only if there is no other. The bag must hold one."""
    cards = ACES << rank
    card = commonest(bag, cards & ~wilds if bag.one & cards & ~wilds else cards)
    remove(bag, 1 << card)
    return card


@compilable
def begin_meld(game: Game, depth: int, shape: int, size: int, naturals: int) -> None:
    """`depth` counts the straights first, as the searches do. `naturals` is a straight's set, or a trio's count."""
    left = game.scratch.left
    meld = game.layout[(depth + game.trios) % (game.trios + game.straights)]
    meld.straight, meld.first, meld.size = shape < TRIOS, shape % TRIOS, size
    if meld.straight:
        remove(left, naturals)
        for place in range(size):
            card = spread(shape, 1 << place) & naturals
            meld.cards[place] = lowest(card) if card else GAP
    else:
        for place in range(TRIO_SIZE):
            meld.cards[place] = take_for_trio(left, meld.first, game.rules.wilds) if place < naturals else GAP


@compilable
def fill_gaps(game: Game, meld: Meld) -> None:
    """The dearest wilds go first."""
    left = game.scratch.left
    for place in range(meld.size):
        if meld.cards[place] == GAP:
            wild = dearest(held(left) & game.rules.wilds, game.rules)
            remove(left, 1 << wild)
            meld.cards[place] = wild
    read_cards(meld, game.rules)
